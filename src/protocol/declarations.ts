// bash has no quick way to list its exported variables but `declare -px`, which prints them quoted.
const DECLARATION =
  /^declare -(\w+) (\w+)(?:=(?:"((?:[^"\\]|\\[^])*)"|\$'((?:[^'\\]|\\[^])*)'|(?:[^\n"]|"(?:[^"\\]|\\[^])*")*))?$/gm;
const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  E: "\x1b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Reads that output as data. It works on bytes, since under LC_ALL=C each byte of a character is escaped alone. */
export function parseDeclarations(output: Buffer): Record<string, string> {
  const entries = [...output.toString("latin1").matchAll(DECLARATION)].flatMap(
    ([, flags = "", name = "", double, ansi]) => {
      // bash 3.2 escapes a newline too.
      const bytes = double?.replace(/\\([$`"\\\n])/g, "$1") ?? ansi?.replace(/\\([0-7]{1,3}|[^])/g, unescape);
      // Arrays never reach a program's environment.
      return bytes === undefined || /[aA]/.test(flags)
        ? []
        : [[name, Buffer.from(bytes, "latin1").toString()] as const];
    },
  );
  return Object.fromEntries(entries);
}

function unescape(_escape: string, code: string): string {
  return /^[0-7]/.test(code) ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code);
}
