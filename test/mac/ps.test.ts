import { expect, test } from "vitest";
import { addLingerer, isRunning, untilGone } from "../support/lifecycle.ts";
import { CLIENT_SHELL, openMac } from "../support/mac/mac.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { bashTool, gateIn, killClaude } from "../support/scene.ts";

const ALLOW_BASH = { env: { CLAUDE_ALLOWED_TOOLS: "Bash" } };

test("a question and its follow-ups run no ps, by the FIFOs, the client and --join", async (context) => {
  const mac = await openMac(context);
  const { lines } = await mac.script(`ask -n one; echo data | ask %say '"two"'; cc-shell ask -n --join three
    cat "$MAC/ps.log"; ${CLIENT_SHELL}
    : >"$MAC/ps.log"; by_client four; by_client five; cat "$MAC/ps.log"`);
  expect(lines).toEqual(["echo: one", expect.anything(), "echo: three", "echo: four", "echo: five"]);
});

test("while one ps takes its time, the helper goes on answering and starts no other", async (context) => {
  const mac = await openMac(context, ALLOW_BASH);
  const [tools, answered] = [gateIn(mac.shell, "tools"), gateIn(mac.shell, "answered")];
  const tool = bashTool(`until [ -e ${tools.path} ]; do sleep 0.05; done`);
  mac.switchOn("ps-held");
  const running = mac.script(`ask -n --chat other '${tool}' >/dev/null & ask -n '${tool}' >/dev/null; wait
    ask -n next; touch ${answered.path}.waiting; until [ -e ${answered.path} ]; do sleep 0.05; done`);
  await waitUntil(() => mac.psLog().length > 0);
  tools.open();
  await answered.reached().finally(() => mac.switchOff("ps-held"));
  answered.open();
  expect((await running).lines).toEqual(["echo: next"]);
  // The helper outlives the script by a moment, and may be running one now.
  const steps = await waitUntil(() => {
    const log = mac.psLog().map((line) => line.split(" ")[0]);
    return log.at(-1) === "end" && log;
  });
  expect(steps.join(" ")).toMatch(/^(begin end ?)+$/);
});

test("the tool of a claude that was killed is ended", { tags: ["thorough"] }, async (context) => {
  const mac = await openMac(context, ALLOW_BASH);
  const lingerer = addLingerer(mac.shell);
  const running = mac.script(`ask -n '${bashTool("linger")}'`);
  const pid = await lingerer();
  const seen = mac.psLog().length;
  await waitUntil(() =>
    mac
      .psLog()
      .slice(seen)
      .join()
      .match(/begin.*end.*begin/),
  );
  await killClaude(mac.shell);
  await untilGone(pid);
  expect((await running).status).toBe(1);
});

test.for(["ps-forbidden", "ps-failing"])(
  "with %s, claude and its tool end with the shell",
  async (refusal, context) => {
    const env = { ...ALLOW_BASH.env, MOCK_FAULTS: "ignore-term,orphan" };
    const mac = await openMac(context, { env: { ...env, CC_SHELL_TEST_TIMERS: '{"termGrace":500}' } });
    mac.switchOn(refusal);
    const lingerer = addLingerer(mac.shell);
    await mac.script(`ask -n --bg '${bashTool("linger")}'; until [ -e ../linger.pid ]; do sleep 0.05; done; cc_close`);
    expect([await lingerer(), mac.sandbox.claudeStarts()[0].pid].filter(isRunning)).toEqual([]);
  },
);

test("--join reaches a live shell from a sandbox that refuses ps and signals", async (context) => {
  const mac = await openMac(context);
  mac.switchOn("ps-forbidden");
  const { lines } = await mac.script(`ask -n one; touch "$MAC/signals-forbidden"
    cc-shell ask -n --join %history; rm "$MAC/signals-forbidden"`);
  expect(lines).toEqual(["echo: one", '["one","%history"]']);
});

test("a resident helper lives and ends with its shell where ps is refused", { tags: ["thorough"] }, async (context) => {
  const mac = await openMac(context);
  mac.switchOn("ps-failing");
  // The first answer outlasts the helper's check of its shell.
  const { lines } = await mac.script(`${CLIENT_SHELL}; by_client '%words 3 300'; by_client two`);
  expect(lines).toEqual(["w0 w1 w2 ", "echo: two"]);
  expect(mac.sandbox.claudeStarts()).toHaveLength(1);
});
