import { expect, test } from "vitest";
import { addLingerer, untilGone } from "../../support/lifecycle.ts";
import { waitUntil } from "../../support/sandbox.mjs";
import { gateIn } from "../../support/scene.ts";
import { openShell, tool } from "../../support/shell.ts";

const AT_PROMPT = { interactive: true };
const open = () => openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Bash", CC_SHELL_PREWARM: "off" } });
const inBackground = (command) => tool("Bash", { command, run_in_background: true });

test("claude's background command is a job, and its report comes at the prompt", { tags: ["real"] }, async () => {
  const shell = await open();
  const gate = gateIn(shell);
  await shell.answer(inBackground(`until [ -e ${gate.path} ]; do sleep 0.02; done`), AT_PROMPT);
  expect(await shell.json("/jobs")).toMatchObject([
    { job: 1, state: "running", question: expect.stringMatching(/^Bash until/) },
  ]);
  gate.open();
  await waitUntil(() => shell.session.jobs.all.get(1).result);
  const announced = await shell.ask("prompt", { op: "announce" });
  expect(announced).toMatchObject({ job: "1 0", stdout: expect.stringMatching(/^\[1\] done: Bash until.*\necho:/) });
  expect((await shell.ask("next", AT_PROMPT)).stderr).toBe("");
});

test(
  "/cancel stops it and leaves claude running, and a bare /wait does not wait for it",
  { tags: ["real"] },
  async () => {
    const shell = await open();
    const started = addLingerer(shell);
    await shell.answer(inBackground("linger"), AT_PROMPT);
    const pid = await started();
    const { claude_pid } = await shell.json("/status");
    expect(await shell.ask("/wait")).toMatchObject({ status: 2 });
    expect(await shell.json("/cancel")).toMatchObject({ job: 1, state: "cancelled" });
    await untilGone(pid);
    expect(await shell.json("/status")).toMatchObject({ claude_pid });
  },
);
