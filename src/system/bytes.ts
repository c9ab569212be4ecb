/** The text in UTF-8, with a character for each byte. That is how we hold what need not be UTF-8, and must stay as it is. */
export function asBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}
