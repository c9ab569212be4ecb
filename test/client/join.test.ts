import { expect, test } from "vitest";
import { script } from "../support/lifecycle.ts";
import { bashTool } from "../support/scene.ts";
import { openShell, sees } from "../support/shell.ts";

const JOIN = ["ask", "-n", "--join", "hello"];

test("programs that join at once each get their own answer", async () => {
  const { lines } = await script(
    await openShell(),
    `printf '%s\\n' a b c | xargs -P 3 -I{} sh -c 'cc-shell ask -n --join {} >{}'
    cat a b c; ask -n --json /status`,
  );
  expect(lines.slice(0, 3)).toEqual(["echo: a", "echo: b", "echo: c"]);
  expect(JSON.parse(lines[3]).turns).toBe(3);
});

test("--join takes stdin and options, and hands on the status", async () => {
  const { lines } = await script(
    await openShell(),
    `exec </dev/null
    echo piped | cc-shell ask --join "${sees("piped")}"
    cc-shell ask -m haiku --join %model
    cc-shell ask --join %status 400; echo $?
    cc-shell ask --join --nonsense; echo $?
    cc-shell ask --join what does --join do`,
  );
  expect(lines).toEqual(["true", expect.stringMatching(/^claude-haiku/), "1", "2", "echo: what does --join do"]);
});

test("--join says so and fails when the shell is gone", async () => {
  const shell = await openShell();
  const [socket] = (await script(shell, 'echo "$CC_SHELL_SOCKET"')).lines;
  expect(await shell.sandbox.run("cc-shell", JOIN, { env: { CC_SHELL_SOCKET: socket } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is gone"),
  });
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("--join below no shell is a usage error", async () => {
  const { sandbox } = await openShell();
  expect(await sandbox.run("cc-shell", JOIN)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("CC_SHELL_SOCKET"),
  });
});

test.each([
  ["no list", ""],
  ["a list that is not exported", "CLAUDE_ALLOWED_TOOLS=Write; ask /status"],
  ["an exported list", "export CLAUDE_ALLOWED_TOOLS=Write"],
])("tools that were set for one question do not reach the next --join, in a shell with %s", async (_name, before) => {
  const { lines } = await script(
    await openShell(),
    `exec </dev/null; { :; ${before}\n} >/dev/null; CLAUDE_ALLOWED_TOOLS=Bash ask x; cc-shell ask --join /tools`,
  );
  expect(lines).toEqual(["echo: x", before ? "Write" : "Read,Grep,Glob,WebSearch"]);
});

test("nor do another account, a model or a variable, while an export does", async () => {
  const shell = await openShell({ env: { SHOW: bashTool('echo "${PASSING-none} $LASTING"') } });
  const { lines } = await script(
    shell,
    `exec </dev/null; ask mine; export LASTING=yes
    CLAUDE_CONFIG_DIR=$PWD/other CLAUDE_MODEL=opus PASSING=yes ask theirs
    cc-shell ask --join %history; cc-shell ask --join /model; cc-shell ask --join --allow Bash "$SHOW"`,
  );
  expect(lines.slice(2)).toEqual(['["mine","%history"]', "sonnet", 'tool ran: "none yes"']);
});
