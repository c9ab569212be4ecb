import fc from "fast-check";

export const SEEDED = { seed: Number(process.env.TEST_SEED ?? 20261225), numRuns: 300 };

const SHELL_SYNTAX = [
  "'",
  '"',
  "\\",
  "$",
  "`",
  "$(x)",
  "\n",
  "\r",
  "\t",
  " ",
  "!",
  "*",
  "%s",
  "=",
  "-n",
  "\x01",
  "\x7f",
  "\x1b",
];
const FRAME_SYNTAX = ["s 1\n0", "o 3\n", ".", ":", 'declare -x A="b"', "environment"];

/** Any well-formed text without NUL, rich in what a shell or our own framing might take for syntax. */
export const awkwardText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...SHELL_SYNTAX, ...FRAME_SYNTAX, "é", "日本", "😀", "\u2028"),
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }).filter((character) => character !== "\0"),
  ),
});
