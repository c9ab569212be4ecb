import { once } from "node:events";
import { expect, test } from "vitest";
import { waitUntil } from "../support/sandbox.mjs";
import {
  filesIn,
  isGone,
  lastClaude,
  plantProject,
  price,
  requestLog,
  transcripts,
  whatRan,
  writeProgram,
} from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const bench = ({ sandbox }, args, options = {}) =>
  sandbox.run("cc-shell", ["bench", ...args], { timeoutMs: 120_000, ...options });

function expectNoTraces({ env }) {
  expect(filesIn(env.HOME, /\.jsonl$|cc-shell-bench/)).toEqual([]);
  expect(filesIn(env.TMPDIR, /(^|\/)cc-shell/)).toEqual([]);
}

test(
  "bench reports the same, right cost for cold and warm, and leaves no transcript",
  { tags: ["real"], timeout: 120_000 },
  async () => {
    const shell = await openShell();
    const { status, stdout } = await bench(shell, ["--yes", "--pairs", "1"]);
    expect(status).toBe(0);
    const table = stdout.replace(/ +/g, " ");
    const cost = `$${price(5).toFixed(4)}`;
    expect(table).toContain(`\n| Cost of a run | ${cost} | ${cost} |\n`);
    expect(table).toContain("\n| Cache read tokens | 0 | 0 |\n");
    expect(stdout).toContain("equal cost");
    const requests = requestLog(shell).trimEnd().split("\n");
    expect(requests).toEqual(Array(10).fill(expect.stringContaining("What is 17 + 25")));
    const runs = requestLog(shell).match(/Benchmark run [0-9a-f-]*/g);
    expect(runs).toEqual([...Array(5).fill(runs[0]), ...Array(5).fill(runs[5])]);
    expect(runs[0]).not.toBe(runs[5]);
    expectNoTraces(shell);
  },
);

test("bench alternates the order, gives each run its own nonce and the chosen model, and runs no hook of a trusted project", async () => {
  const shell = await openShell();
  const root = plantProject(shell);
  const env = { CC_SHELL_TRUST: "all" };
  const { status, stderr } = await bench(shell, ["-y", "--pairs", "2", "-m", "haiku"], { env });
  expect(status).toBe(0);
  expect(stderr).toContain("asks haiku 20 short questions");
  const starts = shell.sandbox.claudeStarts().map(({ argv }) => argv.join(" "));
  const kindOf = (start) => (start.includes("--input-format") ? "W" : start.includes("--resume") ? "r" : "C");
  expect(starts.map(kindOf).join("")).toBe("CrrrrWWCrrrr");
  expect(new Set(starts.map((start) => /--append-system-prompt=[^.]*/.exec(start)[0])).size).toBe(4);
  for (const start of starts) expect(start).toContain("--model=haiku");
  expect(whatRan(root)).toEqual([]);
  await shell.sandbox.run("cc-shell", ["ask", "hello"], { env });
  expect(whatRan(root)).toContain("hook-ran");
});

test("without a terminal or --yes, bench says what it would spend and starts nothing", async () => {
  const shell = await openShell();
  expect(await bench(shell, [], { input: "y\n" })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/30 short questions.*\$0\.75.*pass --yes/s),
  });
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("bench refuses a bad --pairs, and names a missing claude", async () => {
  const shell = await openShell();
  for (const pairs of ["0", "1.5", "many"])
    expect(await bench(shell, ["--yes", "--pairs", pairs])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--pairs takes a whole number"),
    });
  expect((await bench(shell, ["--yes"], { env: { CLAUDE_BIN: "no-such-claude" } })).status).toBe(127);
});

test("bench stops at the first failed question, and names the fix", async () => {
  const shell = await openShell();
  expect(await bench(shell, ["--yes"], { env: { MOCK_FAULTS: "no-login" } })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("claude auth login"),
  });
  expect(shell.sandbox.claudeStarts()).toHaveLength(1);
  expectNoTraces(shell);
});

test("Ctrl+C ends bench and its claude, and removes the transcript", async () => {
  const shell = await openShell();
  // The first question is answered, and the second never is.
  const CLAUDE_BIN = writeProgram(
    shell,
    "stalling",
    'case "$*" in *--resume*) export MOCK_FAULTS=silent,ignore-term ;; esac\nexec claude "$@"',
  );
  const child = shell.sandbox.spawn("cc-shell", ["bench", "--yes"], { env: { CLAUDE_BIN }, stdio: "ignore" });
  await waitUntil(() => lastClaude(shell)?.argv.join(" ").includes("--resume"));
  expect(transcripts(shell)).not.toEqual([]);
  process.kill(-child.pid, "SIGINT");
  // A shell shows either as 130.
  expect([
    [130, null],
    [null, "SIGINT"],
  ]).toContainEqual(await once(child, "exit"));
  expect(isGone(lastClaude(shell).pid)).toBe(true);
  expectNoTraces(shell);
});
