import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createSandbox, REPO } from "../../support/sandbox.mjs";
import { sees, SERVERS, start } from "./clients.ts";

const SHELL = SERVERS["the unix socket"];

test.each(["bash", "zsh"])("the client in docs/protocol.md works below a %s that has not asked yet", async (shell) => {
  const page = readFileSync(join(REPO, "docs/protocol.md"), "utf8");
  const sandbox = await createSandbox({ shell });
  onTestFinished(() => sandbox.close());
  writeFileSync(sandbox.path("work/client.mjs"), /^```js\n(.*?)^```$/ms.exec(page)[1]);
  const run = await sandbox.runScript('node client.mjs one; node client.mjs "%status 400"; echo $?; ask %history');
  expect(run.stdout).toBe('echo: one\n1\n["one","%history"]\n');
  expect(run.stderr).toContain("400");
});

test("a client may choose the directory, attach files and allow tools", async () => {
  const { sandbox, connect } = await start(SHELL);
  const cwd = sandbox.path("there");
  mkdirSync(cwd);
  writeFileSync(join(cwd, "notes.txt"), "file words");
  const client = await connect();
  expect(await client.ask(sees("file words"), { cwd, args: ["-f", "notes.txt"] })).toMatchObject({ text: "true" });
  await client.ask('%tool Bash {"command":"pwd >where"}', { cwd, args: ["--allow", "Bash"] });
  expect(readFileSync(join(cwd, "where"), "utf8")).toBe(`${cwd}\n`);
  expect(await client.ask("q", { cwd: sandbox.path("missing") })).toMatchObject({ status: 2 });
});

test("a message may arrive in pieces, cut inside a character, and end in CRLF", async () => {
  const { connect } = await start(SHELL);
  const [client, other] = [await connect(), await connect()];
  const bytes = Buffer.from('\n{"id":"1","question":"é"}\r\n');
  const cut = bytes.indexOf("é") + 1;
  client.socket.write(bytes.subarray(0, cut));
  await other.ask("/status");
  client.socket.write(bytes.subarray(cut));
  expect(await client.next("1", "done")).toMatchObject({ status: 0, text: "echo: é" });
});

test("a client can start a background question and wait for it", async () => {
  const client = await (await start(SHELL)).connect();
  expect(await client.ask("later", { args: ["--bg"] })).toMatchObject({ status: 0, text: "1" });
  expect(await client.ask("/wait 1")).toMatchObject({ status: 0, text: "echo: later" });
});

test("/open fails, since a client has no terminal", async () => {
  const client = await (await start(SHELL)).connect();
  await client.ask("one");
  expect(await client.ask("/open")).toMatchObject({ status: 2, error: expect.stringContaining("terminal") });
});

test("the connection closes when the shell ends", async () => {
  const { sandbox, child, connect } = await start(SHELL);
  const client = await connect();
  client.send({ id: "1", question: `%pause ${sandbox.path("gate")}` });
  await client.next("1", "text");
  child.stdin.end();
  await client.closed;
  expect(client.events).not.toContainEqual(expect.objectContaining({ status: 0 }));
});

test("closing the sending half interrupts the client's turn", async () => {
  const { sandbox, connect } = await start(SERVERS["the unix socket"]);
  const [client, other] = [await connect(), await connect()];
  client.send({ id: "1", question: `%pause ${sandbox.path("never")}` });
  await client.next("1", "text");
  client.socket.end();
  await client.closed;
  expect(await other.ask('%say "free"')).toMatchObject({ status: 0, text: "free" });
});

test("a program is refused while a script's last question may have had its tools for itself alone", async () => {
  const { child, connect, nextLine } = await start(
    'CLAUDE_ALLOWED_TOOLS=Bash ask -n x >/dev/null; echo "$CC_SHELL_SOCKET"; read -r line; cc_open; echo opened; read -r line',
  );
  const client = await connect();
  expect(await client.ask("/tools")).toMatchObject({ status: 2, error: expect.stringContaining("cc_open") });
  child.stdin.write("\n");
  await nextLine();
  expect(await client.ask("/tools")).toMatchObject({ status: 0, text: "Read,Grep,Glob,WebSearch" });
});
