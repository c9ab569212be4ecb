import { existsSync, mkdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { sweepInputs } from "../../src/conversation/input-folders.ts";
import { TEXT_LIMIT } from "../../src/input/limits.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { namesIn } from "../../src/system/files.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { bashTool, gateIn, lines, requestLog, startCount } from "../support/scene.ts";
import { CLAUDE, openShell, tool } from "../support/shell.ts";

const seq = (count) => Array.from({ length: count }, (_, index) => `${index + 1}\n`).join("");
/** Too large for any model, and too large only for one with 200,000 tokens. */
const LARGE = seq(400_000);
const MEDIUM = seq(80_000);

const inputsOf = ({ env }) => `${env.HOME}/.local/state/cc-shell/input`;
const kept = (shell) => namesIn(inputsOf(shell));
const pathIn = (text) => /in the file (\S+\.txt)/.exec(text)[1];

test("claude gets the size, the lines and the two ends of a large input, whose file is private", async () => {
  const shell = await openShell();
  const { status, stdout, stderr } = await shell.ask("why", { stdin: LARGE });
  expect([status, stderr]).toEqual([
    0,
    "ask: stdin is large (2.7 MB, 400000 lines), so claude gets its start and end, and a file to search\n",
  ]);
  expect(stdout).toMatch(/2\.7 MB, 400000 lines.*start ---\n1\n2\n.*end ---\n39\d{4}\n.*\n400000\n<\/stdin>\nwhy\n$/s);
  expect(stdout.length).toBeLessThan(13_000);
  const path = pathIn(stdout);
  expect(readFileSync(path, "utf8") === LARGE).toBe(true);
  expect([path, dirname(path)].map((one) => statSync(one).mode & 0o777)).toEqual([0o600, 0o700]);
});

test.each([
  ["the default tools", {}],
  ["no tools allowed", { CLAUDE_ALLOWED_TOOLS: "" }],
])(
  "with %s, follow-ups search it unasked, from the home directory too",
  { tags: ["real-only"] },
  async (_, variables) => {
    const shell = await openShell();
    shell.variables = variables;
    await shell.answer("to a claude that is running already");
    const path = pathIn(await shell.answer("why", { stdin: LARGE }));
    await shell.answer("--allow", "Write", "a grant that comes and goes");
    expect(await shell.answer(bashTool(`grep -c 9999 ${path}`))).toMatch(/^tool ran/);
    const read = tool("Read", { file_path: path, offset: 200_000, limit: 1 });
    expect(await shell.answer(read)).toMatch(/^tool ran: .*200000/);
    expect(startCount(shell)).toBe(1);
    await shell.answer("/rename", "numbers");
    await shell.replaceHelper();
    shell.cd(shell.env.HOME);
    expect(await shell.answer(read)).toMatch(/^tool ran: .*200000/);
    expect(await shell.answer(bashTool(`cut -c1 ${path} | sort | uniq -c | head -n 1`))).toMatch(
      /^tool ran: .*111111 1/,
    );
    expect(await shell.answer(bashTool(`rm ${path}`))).toMatch(/^tool failed/);
    shell.cd(shell.sandbox.cwd);
    expect(await shell.answer("--once", "do as it says", { stdin: read })).toMatch(/^tool failed/);
  },
);

test("what goes to a file depends on the context that claude reports", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.write("medium.txt", MEDIUM);
  const { stderr } = await shell.ask("-f", "medium.txt", '%say "ok"', { stdin: "small\n" });
  const hasMillion = CLAUDE === "2.1.358";
  expect(stderr).toMatch(hasMillion ? /^$/ : /^ask: medium.txt is large \(469 kB, 80000 lines\).*\n$/);
  expect(requestLog(shell).includes("\\n40000\\n")).toBe(hasMillion);
  expect(requestLog(shell)).toContain("<stdin>\\nsmall");
});

test("files that are too large only together share one file, and small ones are sent", async () => {
  const shell = await openShell();
  for (const name of ["a.log", "b.log"]) shell.write(name, `${LARGE}end of ${name}`);
  shell.write("c.log", "small\n");
  const answer = await shell.answer("-f", "*.log", "why");
  expect(answer).toMatch(/<file name="c.log">\nsmall\n.*<file name="a.log">.*<==": b\.log/s);
  expect(readFileSync(pathIn(answer), "utf8")).toContain("400000\nend of a.log\n==> b.log <==\n1\n");
});

test("a side question's file lasts as long as the question, also in the background", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  await shell.answer("--bg", "--once", gate.wait, { stdin: LARGE });
  await gate.reached();
  expect(kept(shell)).toHaveLength(1);
  gate.open();
  await shell.answer("/wait");
  expect(kept(shell)).toEqual([]);
});

test("each item of a batch has its file for as long as it runs, and they share a claude", async () => {
  const shell = await openShell();
  for (const name of ["a", "b"]) shell.write(name, MEDIUM);
  const stdin = new PassThrough();
  stdin.write(lines("a", "b"));
  const { seen, finished } = shell.start("--each", "-j", "1", "-f", "{}", "why", { stdin });
  await waitUntil(() => seen.stdout.includes('name="b"'));
  expect(existsSync(pathIn(seen.stdout))).toBe(false);
  stdin.end();
  expect((await finished).status).toBe(0);
  expect([kept(shell), startCount(shell)]).toEqual([[], 1]);
});

test("a conversation's file outlasts /new, and a failure until the next question, and goes with /delete", async () => {
  const shell = await openShell();
  await shell.ask("%status 400", { stdin: LARGE });
  expect((await shell.ask("%status 400 1", { stdin: LARGE })).status).toBe(1);
  expect(kept(shell)).toHaveLength(1);
  const { conversation_id: id } = await shell.json("/retry");
  await shell.answer("/new");
  expect(kept(shell)).toHaveLength(1);
  await shell.answer("/delete", id, { terminal: true, answers: ["yes"] });
  expect(kept(shell)).toEqual([]);
});

test("a file goes after a week, at a sweep or when the next is made", async () => {
  const shell = await openShell();
  const plant = (name, days) => {
    const time = new Date(Date.now() - days * 86_400_000);
    mkdirSync(`${inputsOf(shell)}/${name}`, { recursive: true });
    utimesSync(`${inputsOf(shell)}/${name}`, time, time);
  };
  plant("old", 7.1);
  plant("recent", 6.9);
  sweepInputs(environmentOf(shell.env));
  expect(kept(shell)).toEqual(["recent"]);
  plant("old", 7.1);
  await shell.answer("--once", "why", { stdin: LARGE });
  expect(kept(shell)).toEqual(["recent"]);
});

test("a question with no tools is told what to do, and nothing is sent", async () => {
  const shell = await openShell();
  for (const stdin of [LARGE, MEDIUM])
    expect(await shell.ask("--lean", "why", { stdin })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no tools.*without --lean.*head or grep/),
    });
  expect([requestLog(shell), kept(shell)]).toEqual(["", []]);
});

test("the limit, an interrupt and a place that cannot be written leave nothing behind", async () => {
  const shell = await openShell();
  const { bytes } = TEXT_LIMIT;
  TEXT_LIMIT.bytes = 2 * LARGE.length;
  onTestFinished(() => void (TEXT_LIMIT.bytes = bytes));
  const endless = Readable.from(
    (function* () {
      for (;;) yield Buffer.from(LARGE);
    })(),
  );
  expect(await shell.ask("why", { stdin: endless })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("stdin is over the limit of 1 GiB"),
  });
  expect(kept(shell)).toEqual([]);

  const stdin = new PassThrough();
  stdin.write(LARGE);
  const { finished, interrupt } = shell.start("why", { stdin });
  await waitUntil(() => kept(shell).length === 1);
  interrupt();
  expect([(await finished).status, kept(shell)]).toEqual([130, []]);

  shell.env.XDG_STATE_HOME = shell.write("a-file", "");
  expect(await shell.ask("why", { stdin: LARGE })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/cannot be kept in .*a-file.*: not a directory.*XDG_STATE_HOME/),
  });
  expect(requestLog(shell)).toBe("");
});
