import { expect, test } from "vitest";
import { bashTool, gateIn, isGone, lastClaude, lines, plantProject, transcripts, whatRan } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const ask = ({ sandbox }, words, options = {}) => sandbox.run("cc-shell", ["ask", ...words], options);

test(
  "cc-shell ask answers with no shell integration, and leaves no claude and no transcript",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    expect(await ask(shell, ["what", "does", "ls", "-la", "do", "1.10"])).toMatchObject({
      stdout: "echo: what does ls -la do 1.10\n",
      stderr: "",
    });
    expect(isGone(lastClaude(shell).pid)).toBe(true);
    expect(transcripts(shell)).toEqual([]);
  },
);

test("it neither sees nor joins the conversation of the shell above it, and starts no job there", async () => {
  const shell = await openShell();
  const { stdout } = await shell.sandbox.runScript(
    "ask one; cc-shell ask %history; ask %history; cc-shell ask --bg hello; echo $?; ask --json /jobs",
  );
  expect(stdout).toBe(lines("echo: one", '["%history"]', '["one","%history"]', "2", "[]"));
});

test("it reads stdin, options and exported settings as ask does", async () => {
  const shell = await openShell();
  expect((await shell.sandbox.runScript("echo piped | cc-shell ask", { load: false })).stdout).toContain("piped");
  expect((await ask(shell, ["%model"], { env: { CLAUDE_MODEL: "haiku" } })).stdout).toContain("claude-haiku");
  expect(JSON.parse((await ask(shell, ["--json", "-m", "opus", "%model"])).stdout).text).toContain("claude-opus");
});

test("it takes --each", async () => {
  const shell = await openShell();
  expect(await ask(shell, ["--each", "-j", "2", "{}"], { input: "a\nb\n" })).toMatchObject({
    status: 0,
    stdout: "echo: a\necho: b\n",
  });
});

test("it has the statuses of ask", async () => {
  const shell = await openShell();
  for (const [status, ...words] of [
    [1, "%status", "400"],
    [2, "--no-such-option"],
    [2],
    [124, "--timeout", "0.5", "%hang"],
  ])
    expect(await ask(shell, words), words.join(" ")).toMatchObject({ status, stdout: "" });
  expect(await ask(shell, ["one"], { env: { CLAUDE_BIN: "no-such-claude" } })).toMatchObject({
    status: 127,
    stdout: "",
  });
});

test("it keeps to the rules on trust and on tools", async () => {
  const shell = await openShell();
  const root = plantProject(shell);
  const { stderr } = await ask(shell, [bashTool("touch tool-ran")]);
  expect(whatRan(root)).toEqual([]);
  expect(stderr).toContain("/trust");
  expect(stderr).toContain("--allow Bash");
});

test("its claude does not outlive a kill", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  const child = shell.sandbox.spawn("cc-shell", ["ask", gate.wait], { stdio: "ignore" });
  await gate.reached();
  child.kill("SIGKILL");
  await expect.poll(() => isGone(lastClaude(shell).pid), { timeout: 15_000 }).toBe(true);
});

test("it refuses /model, /tools and /new, which would have no effect", async () => {
  const shell = await openShell();
  for (const command of ["/model opus", "/tools Bash", "/new"])
    expect(await ask(shell, [command]), command).toMatchObject({ status: 2, stdout: "" });
});

test("a bad option is reported under the name of the command", async () => {
  const { stderr } = await ask(await openShell(), ["--no-such-option"]);
  expect(stderr).toMatch(/^cc-shell ask: unknown option --no-such-option/);
});
