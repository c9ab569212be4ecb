import { expect, test } from "vitest";
import { fairShare } from "../../../src/ask/context/last-command.ts";
import { LineLog } from "../../../src/ask/session/line-log.ts";
import { repeatedOptions } from "../../../src/client/repl.ts";
import { openPrompt } from "../../support/prompt.ts";
import { requestLog, say } from "../../support/scene.ts";

test("--last=N sends what /last N shows: the oldest first, without our own lines and private ones", async () => {
  const { shell, run, ask } = await openPrompt("never");
  run("echo zero", 0, "printed zero");
  run("make", 2, "printed one");
  await ask(say("ok"));
  run("");
  run("ls", 0, "printed two");
  const { stdout } = await ask("/last", "2");
  expect(stdout).toMatch(
    /^<terminal>\nEarlier command.*: make\n.*printed one\n.*Last command.*: ls\n.*printed two\n<\/terminal>\n$/s,
  );
  const { stderr } = await ask("--last=2", say("ok"));
  expect(stderr).toContain("with the output of `make` (status 2)\nwith the output of `ls` (status 0)\n");
  for (const shown of stdout.trimEnd().split(/(?<=<\/terminal>)\n/))
    expect(requestLog(shell)).toContain(JSON.stringify(shown));
  expect(requestLog(shell)).not.toContain("zero");
  expect((await ask("/last", "50")).stdout.match(/<terminal>/g)).toHaveLength(3);
});

test("a number after -l or --last is a word of the question, and options may still follow /last", async () => {
  const { run, ask } = await openPrompt("never");
  run("make");
  run("ls");
  for (const option of ["-l", "--last"])
    expect((await ask(option, "2", "things")).reply).toMatch(
      /^echo: <terminal>\nLast command[^<]*<\/terminal>\n2 things$/,
    );
  expect((await ask("--last", "2", "things")).stderr).toContain("--last=2 attaches that many");
  expect((await ask("/last", "-q")).stdout).toContain("shell: ls");
  expect(repeatedOptions(["--last=3", "-l"])).toEqual(["--last=3", "--last"]);
});

test.each(["--last=0", "--last=51", "--last=1.5", "--last=all", "--last=", "/last 0", "/last many"])(
  "%s is refused, and nothing is sent",
  async (words) => {
    const { shell, run, ask } = await openPrompt();
    run("make");
    expect(await ask(...words.split(" "))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/from 1 to 50|needs a value/),
    });
    expect(shell.sandbox.claudeStarts()).toEqual([]);
  },
);

test("fifty commands are kept, however many questions came between them", async () => {
  const { run, ask } = await openPrompt("never");
  for (let count = 1; count <= 55; count++) {
    run(`echo ${count}`);
    for (const words of ["/help", "/jobs"]) await ask(words);
  }
  const kept = (await ask("/last", "50")).stdout.match(/(?<=shell: echo )\d+/g);
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([50, "6", "55"]);
});

test("lines from before a gap are dropped, and a late request does not replace newer lines", () => {
  const log = new LineLog();
  const extend = (...numbers) =>
    log.extend(numbers.map((number) => ({ number, status: 0, line: "ls" }))).map(({ number }) => number);
  expect(extend(1, 2, 3)).toEqual([1, 2, 3]);
  expect(extend(2)).toEqual([1, 2]);
  expect(extend(4, 5)).toEqual([1, 2, 3, 4, 5]);
  expect(extend(9)).toEqual([9]);
});

test("long outputs share the room that short ones leave", () => {
  expect(fairShare([1e6])).toBe(16_000);
  expect(fairShare([...Array(46).fill(0), ...Array(4).fill(1e6)])).toBe(16_000);
  expect(fairShare([4000, ...Array(10).fill(1e6)])).toBe(6000);
});

test("Alt+E on an empty line asks for the next command after a success, and /fix still for a correction", async () => {
  const { shell, run, ask } = await openPrompt("never");
  const lastAsked = () => JSON.stringify(shell.sandbox.apiRequests().at(-1));
  run("git add .", 0, say("git commit"));
  expect((await ask("-n", "/fix", { op: "widget" })).reply).toBe("git commit");
  expect(lastAsked()).toContain("most likely wants to run next");
  await ask("/fix");
  expect(lastAsked()).toContain("Give the corrected command line");
  run("gti push", 127, say("git push"));
  await ask("-n", "/fix", { op: "widget" });
  expect(lastAsked()).toContain("exit status 127. Give the corrected command line");
});
