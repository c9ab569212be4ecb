import { expect, test } from "vitest";
import { LogCleaner } from "../../src/input/log.ts";

const clean = (text) => new LogCleaner().clean(text);

test.each([
  ["colours", "\x1b[1;38:5:196mred\x1b[m \x1b[01;31m\x1b[Kgrep\x1b[m\x1b[K\x1b(B\n", "red grep\n"],
  ["a link and a title", "\x1b]8;;file:///a b\x1b\\name\x1b]8;;\x1b\\\x1b]0;title\x07\n", "name\n"],
  ["a progress bar", "start\n 10%\r 50%\r100%, done\nend\n", "start\n100%, done\nend\n"],
  ["a bar that ends in a return", "step 1\rstep 2\r\nend\r", "step 2\nend"],
  ["a bar that never ends its line", "1%\r2%\r3%", "3%"],
  [
    "counts, with commas",
    "Epoch 1, loss 1,204\rEpoch 1, loss 987\r\n\x1b[31mFAILED\x1b[0m\n",
    "Epoch 1, loss 987\nFAILED\n",
  ],
  ["states that differ in numbers alone", "frame=1 fps=0\rframe=2 fps=1\rdone\n", "done\n"],
  ["rows that are erased", "top\na\nb\n\x1b[2A\x1b[Jc\n\x1bMd\n", "top\nd\n"],
  ["a diff in colour", "\x1b[1mdiff --git a b\x1b[m\n\x1b[32m+1%\r2%\x1b[m\n", "diff --git a b\n+1%\r2%\n"],
  ["a report that starts like a diff", "--- FAIL: TestSum\n\x1b[31mwant 3\x1b[0m\n", "--- FAIL: TestSum\nwant 3\n"],
  ["a bar that is erased", "a\n\x1b[2K\x1b[1Gone\x1b[2K\x1b[1Gtwo\r\x1b[Kerror\n", "a\nerror\n"],
  ["rows that are drawn again", "top\na 1\nb 1\n\x1b[2Aa 2\nb 2\nend\n", "top\na 2\nb 2\nend\n"],
  ["one row among others", "a 1\nb 1\n\x1b[2A\x1b[2K\ra 2\r\x1b[2Bend\n", "a 2\nb 1\nend\n"],
  ["a move above the block", "kept\n\x1b[5Anew\n", "kept\n\nnew\n"],
  ["a spinner and overstrikes", "wait |\b/\b-\bok\nN\bNA\bA\n\bx", "wait ok\nNA\nx"],
])("%s", (_, raw, shown) => expect(clean(raw)).toBe(shown));

test.each([
  ["CRLF", "a\r\nb\r\n"],
  ["CR alone", "first\rsecond\rthird\r"],
  ["CR alone, in a table with a cell of two lines", 'name,share\ra,"one\ntwo"\rb,50%\r'],
  ["CR alone, and a percentage", "Sales up 5%\rline two\rline three\r"],
  ["CR alone, between numbers", "1,2\r3,4\r5,6\n"],
  ["CR within a line", 'id,note\n1,"first\rsecond"\nfirst part\rsecond part\rthird\n'],
  ["a diff", 'diff --git a b\n+RED="\x1b[31m"\n+rm -rf 1/2\recho hello\n'],
  ["a diff of two files", "--- a\n+++ b\n+1%\r2%\n"],
  ["the spelling of a code", String.raw`printf '\x1b[31m\r'`],
])("text with %s stays whole", (_, text) => expect(clean(text)).toBe(text));
