import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { isRunning } from "../support/lifecycle.ts";
import { openMac } from "../support/mac/mac.ts";
import { REPO } from "../support/sandbox.mjs";

const LONG_AGO = "Mon Jan 1 00:00:00 2001";

/** As the released version records a start. */
const startOf = (pid) =>
  execFileSync("/bin/ps", ["-o", "lstart=", "-p", String(pid)], { env: { LC_ALL: "C", TZ: "UTC" }, encoding: "utf8" })
    .trim()
    .replace(/\s+/g, " ");

async function openHolder(context) {
  const mac = await openMac(context);
  const outfile = mac.sandbox.path("hold.cjs");
  buildSync({ entryPoints: [`${REPO}/test/support/mac/hold.ts`], bundle: true, platform: "node", outfile });
  const hold = async (...args) => (await mac.sandbox.run("node", [outfile, ...args])).stdout.trim();
  const lockHeldBy = (holder, ms) => {
    const path = mac.sandbox.path("lock");
    rmSync(path, { force: true });
    symlinkSync(holder, path);
    return hold("lock", path, String(ms));
  };
  return { ...mac, hold, lockHeldBy };
}

test.for(["ps-allowed", "ps-forbidden"])(
  "with %s, a lock holds for as long as its holder lives",
  async (ps, context) => {
    const mac = await openHolder(context);
    mac.switchOn(ps);
    for (const started of [new Date().toUTCString(), startOf(process.pid), ""])
      expect(await mac.lockHeldBy(`${process.pid} ${started}`, 400), started).toBe("refused");
    expect(await mac.lockHeldBy(`${process.pid} ${LONG_AGO}`, 20_000)).toBe("taken");
    // The last holder has ended without letting go.
    expect(await mac.hold("lock", mac.sandbox.path("lock"), "20000")).toBe("taken");
  },
);

test("a place is taken from a live process only where ps shows whose the pid is", async (context) => {
  const mac = await openHolder(context);
  const directory = mac.sandbox.path("places");
  mkdirSync(directory, { mode: 0o700 });
  const sleepers = [1, 2, 3].map(() => mac.sandbox.spawn("sleep", ["60"]));
  onTestFinished(() => sleepers.forEach((sleeper) => sleeper.kill()));
  const pids = sleepers.map(({ pid }) => pid);
  pids.forEach((pid, index) => symlinkSync(index ? startOf(pid) : LONG_AGO, `${directory}/0-${index}-${pid}`));

  mac.switchOn("ps-failing");
  expect(await mac.hold("place", directory)).toBe("refused");
  expect(readdirSync(directory)).toHaveLength(3);

  mac.switchOff("ps-failing");
  expect(await mac.hold("place", directory)).toBe("taken");
  expect(pids.map(isRunning)).toEqual([true, true, true]);

  symlinkSync(startOf(pids[0]), `${directory}/0-9-${pids[0]}`);
  expect(await mac.hold("place", directory)).toBe("taken");
  expect(pids.map(isRunning)).toEqual([true, false, true]);
});
