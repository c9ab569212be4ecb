import { expect, test } from "vitest";
import { CLIENT_SHELL, openMac } from "../support/mac/mac.ts";
import { requestLog } from "../support/scene.ts";
import { sees } from "../support/shell.ts";

/** `feed COMMAND...` runs it on a named FIFO, whose writer sends more than that holds, and leaves a little later. */
const FEED = `mkfifo fifo
  feed() { { seq 20000; echo the-last-line; sleep 0.3; } >fifo & "$@" <fifo; wait; }`;
const SAW_ALL = sees("the-last-line");

test("a named FIFO as stdin is read to its end, by every route", async (context) => {
  const mac = await openMac(context);
  const { lines } = await mac.script(`${FEED}
    feed ask --once '${SAW_ALL}'
    feed cc-shell ask '${SAW_ALL}'
    feed ask --once -f /dev/stdin '${SAW_ALL}'
    feed cc-shell ask --join '${SAW_ALL}'
    ${CLIENT_SHELL}; input=data
    feed cc-shell ask '${SAW_ALL}'
    feed by_client '${SAW_ALL}'`);
  expect(lines).toEqual(Array(6).fill("true"));
  const numbers = Array.from({ length: 20_000 }, (_, index) => index + 1).join("\\n");
  expect(requestLog(mac).split(numbers).length).toBeGreaterThan(6);
});

test(
  "an empty input ends, a FIFO given to -f is refused, and an answer may be longer than a FIFO",
  { tags: ["thorough"] },
  async (context) => {
    const mac = await openMac(context);
    const { lines, stderr } = await mac.script(`mkfifo fifo
    : | ask one
    sleep 0.3 >fifo & cc-shell ask two <fifo; wait
    ask -n -f fifo three; echo $?
    ask -n %words 5000 | wc -w
    ask -n %words 50000 | head -c 2; echo
    ask -n four`);
    expect(lines.map((line) => line.trim())).toEqual(["echo: one", "echo: two", "2", "5000", "w0", "echo: four"]);
    expect(stderr).toContain("not a regular file");
  },
);
