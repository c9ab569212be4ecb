import { expect, test } from "vitest";
import { LogCleaner } from "../../src/input/log.ts";

const clean = (text) => new LogCleaner().clean(text);

test.each([
  ["colours", "\x1b[1;38:5:196mred\x1b[m \x1b[01;31m\x1b[Kgrep\x1b[m\x1b[K\x1b(B\n", "red grep\n"],
  ["a link and a title", "\x1b]8;;file:///a b\x1b\\name\x1b]8;;\x1b\\\x1b]0;title\x07\n", "name\n"],
  ["a progress bar", "start\n 10%\r 50%\r100%, done\nend\n", "start\n100%, done\nend\n"],
  ["a bar that ends in a return", "step 1\rstep 2\r\nend\r", "step 2\nend"],
  ["a bar that never ends its line", "1%\r2%\r3%", "3%"],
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
  ["the spelling of a code", String.raw`printf '\x1b[31m\r'`],
])("text with %s stays whole", (_, text) => expect(clean(text)).toBe(text));
