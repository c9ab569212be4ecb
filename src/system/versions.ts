/** Not by localeCompare, which takes milliseconds to load its tables. */
export function isOlder(version: string, other: string): boolean {
  const padded = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(6, "0"));
  return padded(version) < padded(other);
}
