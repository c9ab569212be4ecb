import fc from "fast-check";
import { expect, test } from "vitest";
import { HEAD_LINES, replay, TAIL_LINES } from "../../src/context/replay/replay.ts";
import { MarkFilter } from "../../src/recorder/marks.ts";
import { HEAD_BYTES, Records, TAIL_BYTES, TOTAL_BYTES } from "../../src/recorder/records.ts";
import { NEVER } from "../../src/system/waiting.ts";

const mark = (kind, detail = "", pid = 0) => `\x1b]7733;KEY;${kind};${pid};${detail}\x07`;
const command = (number, output) =>
  `${mark("prompt", "/")}$ x\r\n${mark("start", "x")}${output}${mark("keep", `${number};`)}`;

function record() {
  const records = new Records(() => ({ columns: 20, rows: 5 }));
  const shown = [];
  const onOutput = (bytes) => {
    shown.push(Buffer.from(bytes));
    records.write(bytes);
  };
  const filter = new MarkFilter("KEY", onOutput, (one) => records.mark(one));
  return {
    write: (text) => filter.write(Buffer.from(text)),
    type: (keys) => records.type(Buffer.from(keys)),
    shown: () => Buffer.concat(shown).toString(),
    async read(number, line = "x") {
      const reply = await records.find({ shellPid: 0, number });
      return reply.unavailable ?? (await replay(reply, line, NEVER)).text;
    },
  };
}

function textOf(output) {
  const { write, read } = record();
  write(command(1, output));
  return read(1);
}

test("wherever the stream is cut, the terminal gets all but the marks, and a full-screen program is left out", async () => {
  const output = "é\x1b[1m1\r\n\x1b[?1049h\x1b[Hsesame\x1b[?1049l\x1b]7733;BAD;hide;0;\x072\x1b[0m";
  const bytes = Buffer.from(command(1, output));
  const cuts = fc.array(fc.nat(bytes.length), { maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(cuts, async (places) => {
      const { write, shown, read } = record();
      [...places.sort((a, b) => a - b), bytes.length].reduce((from, to) => (write(bytes.subarray(from, to)), to), 0);
      expect([shown(), await read(1)]).toEqual([`$ x\r\n${output}`, "é1\n2"]);
    }),
    { numRuns: 30 },
  );
});

test("a mark that Ctrl+C has cut short swallows no prompt", () => {
  const { write, shown } = record();
  write("\x1b]7733;KEY;sta");
  write("\r\n$ ");
  expect(shown()).toBe("\r\n$ ");
});

test.each([
  ["a bar that is redrawn", "1%\r\x1b[K50%\r\x1b[Kdone\r\n", "done"],
  ["rows that are redrawn", "a 1\r\nb 1\r\n\x1b[2Aa 2\r\nb 2\r\n", "a 2\nb 2"],
  ["a line that wraps at a space", `${"a".repeat(19)} 日本語\r\n`, `${"a".repeat(19)} 日本語`],
  ["clear", "old\r\n".repeat(9) + "\x1b[H\x1b[2J\x1b[3Jnew", "new"],
  ["top, which has no second screen", "a\r\n\x1b[?1h\x1b=\x1b[H\x1b[2Jsesame\x1b[?1l\x1b>\x1b[5;1Hb", "a\nb"],
  ["git's pager with one page", "\x1b[?1h\x1b=\rcommit\r\n\r\x1b[K\x1b[?1l\x1b>", "commit"],
  ["controls with huge counts", "a\x1b[2000000000b\x1b[2000000000S\x1b[2000000000Lb", "ab"],
])("%s comes out as the user saw it", async (_, output, expected) => {
  expect(await textOf(output)).toBe(expected);
});

test("of a long output, whole lines of the head and the tail are kept, and the gap is counted", async () => {
  for (const [count, width] of [
    [30_000, 6],
    [20_000, 99],
  ]) {
    const lines = Array.from({ length: count }, (_, index) => String(index).padStart(width, "0"));
    const [head, gap, tail] = (await textOf(`${lines.join("\r\n")}\r\n`)).split(
      /\n\[… (\d+) bytes were not kept …\]\n/,
    );
    const [first, last] = [head.split("\n"), tail.split("\n")];
    expect([first, last]).toEqual([lines.slice(0, first.length), lines.slice(-last.length)]);
    expect(Number(gap)).toBe((count - first.length - last.length) * (width + 2));
    expect(first.length).toBe(Math.min(HEAD_LINES, Math.floor(HEAD_BYTES / (width + 2))));
    expect(last.length).toBeGreaterThanOrEqual(Math.min(TAIL_LINES, Math.floor(TAIL_BYTES / (width + 2))) - 1);
  }
});

test("the oldest commands make room, and the next is still whole", async () => {
  const { write, read } = record();
  const large = "\0".repeat(HEAD_BYTES + TAIL_BYTES - 10);
  const count = TOTAL_BYTES / (HEAD_BYTES + TAIL_BYTES) + 1;
  for (let number = 1; number <= count; number++) write(command(number, `<${large}${number}>`));
  expect([await read(1), await read(2), await read(count)]).toEqual([
    "the recorder has not kept it",
    "<2>",
    `<${count}>`,
  ]);
});

test.each([
  ["a private line", mark("start", " "), mark("keep", "1;"), false],
  ["a line that proves private at its end", mark("start"), mark("hide"), false],
  ["a paste with a private command", mark("start", "l"), mark("keep", "1;ls<newline> cat key"), false],
  ["a continued line", mark("start", "c"), mark("keep", "1;curl \\<newline>  -s x"), true],
  ["a line that starts a shell", mark("start", "z") + mark("prompt", "/", 7), mark("keep", "1;"), false],
])("%s is kept: $3", async (_, start, end, isKept) => {
  const { write, read } = record();
  write(`${mark("prompt", "/")}${start}output${end}${mark("prompt", "/")}`);
  expect(await read(1)).toBe(isKept ? "output" : "the recorder has not kept it");
});

test("with no mark at its start, the output begins below what was typed, or is not given", async () => {
  const { write, read } = record();
  write(`${mark("prompt", "/")}~/make (main)\r\n$ mk\b\x1b[Kake\r\nmake: no\r\n${mark("keep", "1;")}`);
  expect([await read(1, "make"), await read(1, "ls")]).toEqual(["make: no", undefined]);
});

test.each([
  ["ls\r cat key\r", false],
  ["\x1b[200~ls\n cat key\x1b[201~\r", false],
  ["x\x7f cat key\r", false],
  ["cat key\x1b[H \r", false],
  ["ls -l\r", true],
  ["   q", true],
  ["  \r", true],
])("after the keys %j during a command, its output is kept: %s", async (keys, isKept) => {
  const { write, type, read } = record();
  write(`${mark("prompt", "/")}${mark("start", "s")}output`);
  type(keys);
  write(mark("keep", "1;"));
  expect(await read(1)).toBe(isKept ? "output" : "the recorder has not kept it");
});
