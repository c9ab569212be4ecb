import { expect, onTestFinished, test, vi } from "vitest";
import { routeFor } from "../../src/ask/call/route.ts";
import { Session } from "../../src/claude/session.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { managedSettings, parseSettings } from "../../src/settings/claude-files.ts";
import { NEVER } from "../../src/system/waiting.ts";
import { scratch } from "../support/scratch.mjs";
import { bashTool, hookOn, say, setClaudeSettings, startCount } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const TRAILING_COMMA = '{\n  "permissions": { "deny": ["Read(./.env)"], }\n}';

test.each([
  ["~/.claude/settings.json", TRAILING_COMMA, /settings.json, line 2, is not valid JSON/],
  [".claude/settings.json", `// ours\n${TRAILING_COMMA}`, /no comments/],
  [".claude/settings.local.json", Buffer.from('\ufeff{"permissions":{"ask":["Bash"]}}', "utf16le"), /as UTF-8/],
])("a %s that would lose what it forbids stops the question", async (path, text, message) => {
  const shell = await openShell();
  const file = shell.write(path, text);
  for (const options of [["-q"], ["--once"], ["--bg"], ["--each"]])
    expect(await shell.ask(...options, "hi", { stdin: "a" })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  expect(startCount(shell)).toBe(0);
  expect((await shell.ask("--lean", "what is wrong with", file)).status).toBe(0);
});

test("one that forbids nothing gets a notice, and a BOM or an empty file none", async () => {
  const shell = await openShell();
  shell.write("~/.claude/settings.json", '\ufeff{"permissions":{"deny":["WebFetch"]}}\r\n');
  shell.write("~/.claude/settings.local.json", "");
  expect(await shell.ask("one")).toMatchObject({ status: 0, stderr: "" });
  shell.write("~/.claude/settings.json", '{"model":"opus",}');
  expect(await shell.ask("two")).toMatchObject({ status: 0, stderr: expect.stringContaining("not valid JSON") });
});

test("one wrong entry costs no other rule", () => {
  const { permissions } = parseSettings('{"permissions":{"deny":["Read(a)",5],"ask":"Bash"}}');
  expect(permissions).toEqual({ deny: ["Read(a)"], ask: ["Bash"] });
});

test(
  "valid JSON that claude passes over stops the question too, unlike one bad rule",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    const deny = ["Read(./.env)"];
    for (const settings of [{ model: 5, permissions: { deny } }, { permissions: { deny: deny[0] } }]) {
      setClaudeSettings(shell, settings);
      expect(await shell.ask("hi")).toMatchObject({ status: 2, stderr: expect.stringContaining("would pass over") });
    }
    expect(shell.sandbox.apiRequests()).toEqual([]);
    setClaudeSettings(shell, { permissions: { deny: [...deny, "read(./a", "Bash()"] } });
    expect(await shell.answer("hi")).toBe("echo: hi");
  },
);

test("managed drop-in files count in the order of their names", () => {
  const directory = scratch({
    "managed-settings.json": '{"model":"haiku","permissions":{"deny":["A"]}}',
    "managed-settings.d/20.json": '{"model":"opus"}',
    "managed-settings.d/10.json": '{"model":"sonnet","permissions":{"deny":["B"]}}',
    "managed-settings.d/30.json.off": '{"model":"other"}',
    "managed-settings.d/.hidden.json": '{"effortLevel":"low"}',
  });
  expect(managedSettings(environmentOf({ HOME: directory }), directory)).toEqual({
    model: "opus",
    permissions: { deny: ["A", "B"] },
  });
});

test("on a Mac, a model that only a profile chose outlasts a resume", async () => {
  const shell = await openShell();
  const { launch } = await routeFor(shell.session, shell.request([]), {});
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => platform.mockRestore());
  const request = vi.fn(async () => ({ effective: { model: "opus" } }));
  await new Session(() => ({ ready: Promise.resolve({}), request }), launch, { transcript: "a" }).started(NEVER);
  expect(request).toHaveBeenCalledWith({ subtype: "set_model", model: "opus" });
});

test.each([
  ["auto", undefined, "default"],
  ["bypassPermissions", "acceptEdits", "accept-edits"],
  ["acceptEdits", undefined, "accept-edits"],
  ["auto", "auto", "auto"],
])("a project's mode %s and the user's %s give %s", async (projects, users, mode) => {
  const shell = await openShell({ env: { CC_SHELL_TRUST: "all" } });
  shell.write(".claude/settings.json", JSON.stringify({ permissions: { defaultMode: projects } }));
  setClaudeSettings(shell, { permissions: { defaultMode: users } });
  expect(await shell.answer("/mode")).toBe(mode);
});

test("a plan and a restart do not switch a project's auto mode on", { tags: ["real-only"] }, async () => {
  const shell = await openShell({ env: { CC_SHELL_TRUST: "all" } });
  shell.write(".claude/settings.json", '{"permissions":{"defaultMode":"auto"}}');
  await shell.answer("--plan", "x");
  await shell.replaceHelper();
  expect((await shell.ask(bashTool("touch made"), { answers: ["no"] })).prompts).toHaveLength(1);
});

test(
  "an answer that a Stop hook rejected is no part of the result, and the hook's words no question",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    setClaudeSettings(shell, hookOn("Stop", "[ -e once ] || { touch once; echo try again >&2; exit 2; }"));
    const { stdout, stderr } = await shell.ask(say("rejected"));
    expect([stdout, stderr]).toEqual([expect.stringMatching(/^echo: /), "ask: a Stop hook rejected the answer\n"]);
    expect(await shell.json("/undo")).toMatchObject({ question: say("rejected") });
  },
);
