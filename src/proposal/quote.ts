/**
 * One word for any of the shells. It never has two quotes in a row, which zsh's rc_quotes would read as one, nor a
 * backslash between quotes, where fish takes it for an escape.
 */
export function quote(text: string): string {
  return text === "" ? '""' : text.replace(/(['\\])|[^'\\]+/g, (run, mark) => (mark ? `\\${run}` : `'${run}'`));
}
