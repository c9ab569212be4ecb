import { existsSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { serveWebSocket } from "../../../src/helper/socket/websocket.ts";
import { connect, SERVERS, start } from "./clients.ts";

const OWN = SERVERS["cc-shell serve"];

test("the server listens on loopback only, with a new token each time", async () => {
  const served = [await serveWebSocket(0, {}), await serveWebSocket(0, {})];
  const addresses = served.map(({ server }) => server.address().address);
  for (const { server } of served) server.close();
  expect(addresses).toEqual(["127.0.0.1", "127.0.0.1"]);
  expect(new Set(served.map(({ url }) => new URL(url).search)).size).toBe(2);
});

test("a connection needs the token, a local Host and a local Origin or none", async () => {
  const { address } = await start(OWN);
  expect(address).toMatch(/^ws:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  for (const url of [address.split("?")[0], address.replace(/=.*/, "="), address.slice(0, -1), `${address}0`])
    await expect(connect(url), url).rejects.toThrow("401");
  for (const host of ["foreign.test", "127.0.0.1.foreign.test", "localhost@foreign.test"])
    await expect(connect(address, { headers: { host } }), host).rejects.toThrow("403");
  for (const origin of ["https://foreign.test", "http://localhost.foreign.test", "null"])
    await expect(connect(address, { origin }), origin).rejects.toThrow("403");
  const page = await connect(address, { origin: "http://localhost:3000" });
  expect(await page.ask("hello")).toMatchObject({ status: 0, text: "echo: hello" });
});

describe.each(["cc-shell serve", "cc-shell serve --join"])("a client of %s", (name) => {
  test("cannot widen tools or trust, name a file or change the directory", async () => {
    const { sandbox, connect } = await start(SERVERS[name]);
    writeFileSync(sandbox.path("work/private.md"), '{"description":"private words"}');
    const client = await connect();
    const options = [
      ["--allow", "Bash"],
      ["--allow=Bash"],
      ["-c"],
      ["--last"],
      ["-f", "private.md"],
      ["-qfprivate.md"],
      ["--schema", "private.md"],
      ["--role", "../../../../work/private"],
      ["--role", sandbox.path("work/private")],
    ];
    const commands = ["/tools Bash", "/trust", "/untrust", "/open", "/resume other", "/chats", "/fix"];
    commands.push("/log -c", "/status --json --continue", "/cost -qc", "/help --allow Bash", "/log\n-c");
    const attempts = [{ cwd: sandbox.root }, ...options.map((args) => ({ args }))];
    for (const fields of [...attempts, ...commands.map((question) => ({ question }))])
      expect(await client.ask("q", fields), JSON.stringify(fields)).toMatchObject({ status: 2 });
    expect(sandbox.claudeStarts()).toEqual([]);
  });

  test("gets no file by a mention, and no command by disguise", async () => {
    const { sandbox, connect } = await start(SERVERS[name]);
    writeFileSync(sandbox.path("work/private.md"), "private words");
    const client = await connect();
    const commands = ["/compact @private.md", "/tools Bash,@", " /trust", "/some-skill", "/copy", "/why is it so"];
    for (const question of ["read @private.md", ...commands])
      expect((await client.ask(question)).text).toBe(`echo: ${question}`);
    expect(JSON.stringify(sandbox.apiRequests())).not.toContain("private words");
    await client.ask('%tool Bash {"command":"touch made"}');
    expect(existsSync(sandbox.path("work/made"))).toBe(false);
  });
});

test.each([
  ["serve", '["%history"]'],
  ["serve --join", '["from the shell","%history"]'],
])("%s below a shell sees %s", async (command, history) => {
  const { connect } = await start(`ask -n from the shell >/dev/null; cc-shell ${command}; exit`);
  expect(await (await connect()).ask("%history")).toMatchObject({ text: history });
});

test("serve --join ends with status 1 when its shell is gone", async () => {
  const { child, connect, nextLine } = await start('(cc-shell serve --join 2>&1; echo "status $?") & read -r line');
  const client = await connect();
  child.stdin.end();
  expect(await nextLine()).toContain("the shell is gone");
  expect(await nextLine()).toBe("status 1");
  await client.closed;
});

test("Ctrl+C ends serve in the middle of a turn, and its claude with it", async () => {
  const { sandbox, child, exited, connect } = await start(OWN);
  const client = await connect();
  client.send({ id: "1", question: `%pause ${sandbox.path("gate")}` });
  await client.next("1", "text");
  child.kill("SIGINT");
  expect(await exited).toEqual([130, null]);
  expect(sandbox.processes()).not.toContain(sandbox.claudeStarts()[0].pid);
});

test("a port that is taken or invalid, and --join below no shell, are usage errors", async () => {
  const { sandbox, address } = await start(OWN);
  for (const [args, named] of [
    [["--port", new URL(address).port], "--port"],
    [["--port", "70000"], "--port"],
    [["--port", "many"], "--port"],
    [["--join"], "CC_SHELL_SOCKET"],
  ]) {
    const run = await sandbox.run("cc-shell", ["serve", ...args]);
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(named) });
  }
});
