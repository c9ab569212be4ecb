import { expect, test } from "vitest";
import { gateIn, lastClaude, startCount } from "../support/scene.ts";
import { openShell, setTimers } from "../support/shell.ts";

const DEADLINE_MS = 2000;

/** To a program on a Mac, sleep is a time in which the clock goes on and nothing runs. */
const sleepPastDeadline = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, DEADLINE_MS + 100);

test("sleep counts neither toward --timeout nor as claude's silence", async () => {
  const shell = await openShell();
  await shell.answer("one");
  setTimers({ claudeSilence: DEADLINE_MS });
  const gate = gateIn(shell);
  const asking = shell.ask("--timeout", String(DEADLINE_MS / 1000), gate.wait);
  await gate.reached();
  sleepPastDeadline();
  gate.open();
  expect(await asking).toMatchObject({ status: 0, stdout: "released\n", stderr: "" });
});

test("--timeout still ends a turn after sleep", { tags: ["thorough"] }, async () => {
  const shell = await openShell();
  const asking = shell.ask("--timeout", "0.5", "%hang");
  await new Promise((resolve) => setImmediate(resolve));
  sleepPastDeadline();
  expect(await asking).toMatchObject({ status: 124 });
});

test("sleep does not count toward claude's start", { tags: ["thorough"] }, async () => {
  const shell = await openShell();
  setTimers({ claudeStart: DEADLINE_MS });
  const gate = gateIn(shell);
  shell.env.MOCK_START_GATE = gate.path;
  const asking = shell.answer("one");
  await gate.reached();
  sleepPastDeadline();
  gate.open();
  expect(await asking).toBe("echo: one");
});

test("a claude that slept before it could obey an interrupt is kept", async () => {
  const shell = await openShell();
  setTimers({ obey: DEADLINE_MS });
  const gate = gateIn(shell);
  const { finished, interrupt } = shell.start(gate.wait);
  await gate.reached();
  process.kill(lastClaude(shell).pid, "SIGSTOP");
  interrupt();
  sleepPastDeadline();
  // After the timers that are overdue.
  await new Promise((resolve) => setTimeout(resolve));
  process.kill(lastClaude(shell).pid, "SIGCONT");
  await finished;
  expect([await shell.answer("two"), startCount(shell)]).toEqual(["echo: two", 1]);
});
