import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { originFromPs, originOf } from "../../src/recorder/origin.ts";

test("without /proc, as on a Mac, ps gives the arguments and the variables that a shell was started with", async () => {
  const env = { PATH: "/usr/bin:/bin", SHELL: "/bin/bash", ZDOTDIR: "/Its App/zsh", FLAGS: "-g A=b", ODD: "é\nx" };
  const args = ["--noprofile", "--init-file", "/Its App/init file", "-s"];
  const shell = spawn("/bin/bash", args, { argv0: "-bash", env, stdio: "pipe" });
  onTestFinished(() => void shell.stdin.end());
  shell.stdin.write("echo ready\n");
  await once(shell.stdout, "data");

  const origin = originFromPs(shell.pid, { ...env, ZDOTDIR: undefined, PATH: "/more:/usr/bin:/bin", A: "b" });
  const variables = Object.entries(env).map((pair) => Buffer.from(pair.join("=")).toString("latin1"));
  for (const found of [origin, originOf(shell.pid)].slice(0, process.platform === "linux" ? 2 : 1)) {
    expect(found.program).toMatch(/\/bin\/bash$/);
    expect([found.args, found.variables.sort()]).toEqual([["-bash", ...args], variables.sort()]);
  }
});
