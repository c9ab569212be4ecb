import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { echoed } from "../../bench/check.mjs";
import { inLab } from "../../bench/lab.mjs";
import { RELEASES, REPO } from "../support/sandbox.mjs";

const options = { claude: RELEASES[0], pauseMs: 0, signal: new AbortController().signal, logs: true };
const bench = (...args) =>
  spawnSync(process.execPath, ["--import", "./bench/typescript.mjs", "bench/main.mjs", ...args], {
    cwd: REPO,
    encoding: "utf8",
  });

test("the floor starts claude as ask does, and sends the API as much", () =>
  inLab(options, async ({ openWarm, sandbox }) => {
    // The floor sends no notes, and claude puts a hash of the first message into the system prompt.
    sandbox.env.CC_SHELL_BRIEFING = "false";
    for (const kind of ["zsh", "floor"]) await (await openWarm(kind)).time(...echoed("plain", "hello"));
    const [ours, floors] = sandbox.claudeStarts();
    expect(floors.argv).toEqual(ours.argv);
    const [ourRequest, floorsRequest] = sandbox.apiRequests();
    expect(floorsRequest.tools).toEqual(ourRequest.tools);
    expect(floorsRequest.system).toEqual(ourRequest.system);
  }));

test("a sample with a wrong answer, or a failed question, gives no time", () =>
  inLab({ ...options, claude: "mock" }, async ({ open }) => {
    const arm = await open("zsh");
    await expect(arm.time("plain", '%say "no"', "yes")).rejects.toThrow('wrong answer from zsh, plain: "no"');
    await expect(arm.time("plain", "%status 400", "")).rejects.toThrow("gave status 1");
  }));

test("a quick run prints the rows asked for, and its status says whether a target was missed", () => {
  const { status, stdout } = bench("--quick", "--shell", "zsh", "--only", "piped,cold,stdin");
  const measures = [...stdout.matchAll(/^\| (.+?) +\|/gm)].map(([, measure]) => measure);
  expect(measures.slice(2)).toEqual([
    "The same with piped stdin",
    "A follow-up, against the cold CLI",
    "290 kB on stdin",
  ]);
  expect(status).toBe(stdout.includes("**no**") ? 1 : 0);
});

test("an unknown row is refused with the list of rows", () => {
  const { status, stderr } = bench("--only", "speed");
  expect(status).toBe(2);
  expect(stderr).toMatch(/--only takes follow-up, .*not "speed"/);
});
