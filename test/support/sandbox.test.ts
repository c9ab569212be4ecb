import { appendFileSync, existsSync } from "node:fs";
import { expect, test } from "vitest";
import { createSandbox, REPO, waitUntil } from "./sandbox.mjs";

test("a sandbox runs a script in the chosen shell and logs claude's starts", async () => {
  const sandbox = await createSandbox({ shell: "zsh" });
  const run = await sandbox.runScript('claude -p "in ${ZSH_VERSION:+zsh}"', { load: false });
  expect(run).toMatchObject({ status: 0, stdout: "echo: in zsh\n", stderr: "" });
  expect(sandbox.claudeStarts()).toMatchObject([{ cwd: sandbox.cwd, argv: ["-p", "in zsh"] }]);
  expect(sandbox.apiRequests()).toHaveLength(1);
  await sandbox.close();
});

test("a line that is still being written to a log is left out until it ends", async () => {
  const sandbox = await createSandbox();
  const append = (request, start) => {
    appendFileSync(sandbox.path("requests.jsonl"), request);
    appendFileSync(sandbox.path("starts.tsv"), start);
    return [sandbox.apiRequests(), sandbox.claudeStarts()];
  };
  expect(append('{"model":"op', "12\t/pro")).toEqual([[], []]);
  expect(append('us"}\n', "ject\t-p\n")).toEqual([[{ model: "opus" }], [{ pid: 12, cwd: "/project", argv: ["-p"] }]]);
  await sandbox.close();
});

test("closing a sandbox reports what was left running, and ends nothing of another sandbox", async () => {
  const [untidy, other] = [await createSandbox(), await createSandbox()];
  const [left, bystander] = [untidy.spawn("sleep", ["600"]), other.spawn("sleep", ["600"])];
  await expect(untidy.close()).rejects.toThrow("sleep 600");
  await waitUntil(() => left.signalCode === "SIGKILL");
  expect(existsSync(untidy.root)).toBe(false);
  expect(other.processes()).toEqual([bystander.pid]);
  bystander.kill();
  await other.close();
});

test("the fake API exits when its parent is gone", async () => {
  const sandbox = await createSandbox({ env: { REPO } });
  const script = 'read -r url < <(exec node "$REPO/test/support/fake-api.mjs"); echo "$url"';
  expect((await sandbox.runScript(script, { load: false })).stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\n$/);
  await sandbox.close();
});
