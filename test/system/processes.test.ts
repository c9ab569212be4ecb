import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { fromPs, processInfo, refreshProcessInfo } from "../../src/system/process-table.ts";
import { endProcesses, familyLedBy, familyOf, identify, isRunning } from "../../src/system/processes.ts";
import { setTimers } from "../support/shell.ts";

const AT_ONCE = { safeMoment: async () => {} };

async function start(script) {
  const child = spawn("bash", ["-c", script], { detached: true });
  onTestFinished(() => child.kill("SIGKILL"));
  const [line] = await once(child.stdout, "data");
  return { child, said: Number(line) };
}

test("ps, which macOS uses, gives the same facts as this system's own way", async () => {
  await refreshProcessInfo();
  const { pid, parent, group } = processInfo(process.pid);
  const all = await fromPs();
  expect(all.filter((found) => found.pid === pid)).toMatchObject([
    { pid, parent, group, started: expect.stringMatching(/\d\d:\d\d:\d\d/) },
  ]);
  expect(all.map((found) => found.pid)).toContain(process.ppid);
});

test("a family includes a child in a group of its own, and ends even if it ignores TERM", async () => {
  const { child, said } = await start('trap "" TERM; set -m; sleep 60 & echo $!; wait');
  const family = await familyOf(child.pid);
  expect(family.map(({ pid }) => pid)).toEqual([child.pid, said]);
  await endProcesses(family, AT_ONCE);
  expect(family.filter(isRunning)).toEqual([]);
});

test("the last process gets its TERM once it has collected a child that was slow to end", async () => {
  setTimers({ headStart: 60_000 });
  const { child, said } = await start(`
    bash -c 'trap "exec sleep 0.1" TERM; echo $$; while :; do read -t 0.01; done' <&0 &
    trap 'kill -0 $! 2>/dev/null && exit 4; exit 3' TERM
    wait; read`);
  const exited = once(child, "exit");
  await endProcesses([identify(child.pid), identify(said)], { ...AT_ONCE, goesLast: ({ pid }) => pid === child.pid });
  expect(await exited).toEqual([3, null]);
});

test("the last process gets its TERM though another ignores it", async () => {
  setTimers({ termGrace: 100 });
  const { child } = await start(`bash -c 'trap "" TERM; echo $$; exec sleep 60' & wait`);
  const exited = once(child, "exit");
  const family = await familyOf(child.pid);
  await endProcesses(family, { ...AT_ONCE, goesLast: ({ pid }) => pid === child.pid });
  expect(await exited).toEqual([null, "SIGTERM"]);
  expect(family.filter(isRunning)).toEqual([]);
});

test("a process that merely has a recorded pid is left alone", async () => {
  const { child } = await start("echo 0; read");
  await endProcesses([{ pid: child.pid, started: "long ago" }], AT_ONCE);
  expect(await familyLedBy({ pid: child.pid, started: "long ago" })).toEqual([]);
  expect(isRunning(identify(child.pid))).toBe(true);
});
