import { expect, test } from "vitest";
import { script } from "../support/lifecycle.ts";
import { openShell, tool } from "../support/shell.ts";

test("--join below claude fails instead of waiting for the turn that called it", async () => {
  const question = tool("Bash", { command: "cc-shell ask -n --join inner" });
  const { stdout } = await script(await openShell(), `ask -n --allow Bash '${question}'`);
  expect(stdout).toMatch(/^tool failed.*Exit code 2/);
});

test("an ask below claude for the chat that called it fails instead of waiting", async () => {
  const shell = await openShell();
  const question = tool("Bash", { command: "cc-shell ask -n --chat work inner" });
  expect(await shell.answer("--chat", "work", "--allow", "Bash", question)).toMatch(
    /^tool failed.*Exit code 2.*--once/,
  );
});
