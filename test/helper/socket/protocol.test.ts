import { existsSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { waitUntil } from "../../support/sandbox.mjs";
import { sees, SERVERS, start } from "./clients.ts";

describe.each(Object.entries(SERVERS))("%s", (_, script) => {
  test("streams text, ends with done, and shares one conversation between clients", async () => {
    const { connect } = await start(script);
    const [first, second] = [await connect(), await connect()];
    await first.ask('%chunks ["é\\n","\\u001b[1m"]');
    expect(first.events).toEqual([
      { id: "q1", type: "text", text: "é\n" },
      { id: "q1", type: "text", text: "\x1b[1m" },
      { id: "q1", type: "done", status: 0, text: "é\n\x1b[1m" },
    ]);
    expect(JSON.parse((await second.ask("%history")).text)).toHaveLength(2);
    expect(first.events).toHaveLength(3);
  });

  test("takes data, options and slash commands, and reports failures with their status", async () => {
    const client = await (await start(script)).connect();
    expect(await client.ask(sees("some data"), { data: "some data" })).toMatchObject({ text: "true" });
    expect(await client.ask("", { data: "/new" })).toMatchObject({ text: "echo: /new" });
    expect(await client.ask("--help me")).toMatchObject({ text: "echo: --help me" });
    expect((await client.ask("%model", { args: ["-m", "haiku"] })).text).toContain("haiku");
    expect(JSON.parse((await client.ask("/status", { args: ["--json"] })).text)).toMatchObject({ turns: 4 });
    expect(await client.ask("%status 400")).toMatchObject({ status: 1, error: expect.stringContaining("400") });
    expect(await client.ask("%hang", { args: ["--timeout", "0.2"] })).toMatchObject({ status: 124, text: "" });
  });

  test("cancels by id, and no client can cancel another's question", async () => {
    const { sandbox, connect } = await start(script);
    const [client, other] = [await connect(), await connect()];
    client.send({ id: 1, question: `%pause ${sandbox.path("gate")}` });
    await client.next(1, "text");
    client.send({ id: 2, question: "queued" });
    client.send({ id: 2, cancel: true });
    expect(await client.next(2, "done")).toMatchObject({ status: 130, error: "interrupted" });
    other.send({ id: 1, cancel: true });
    await other.ask("/status");
    writeFileSync(sandbox.path("gate"), "");
    expect(await client.next(1, "done")).toMatchObject({ status: 0, text: "before after" });

    client.send({ id: 3, question: `%pause ${sandbox.path("never")}` });
    await client.next(3, "text");
    client.send({ id: 3, cancel: true });
    expect(await client.next(3, "done")).toMatchObject({ status: 130 });
    expect((await client.ask("%history")).text).toMatch(/^(?!.*queued).*%history/);
  });

  test("interrupts the turn of a client that disconnects", async () => {
    const { sandbox, connect } = await start(script);
    const [leaver, other] = [await connect(), await connect()];
    leaver.send({ id: "1", question: `%wait ${sandbox.path("gate")}` });
    await waitUntil(() => existsSync(sandbox.path("gate.waiting")));
    leaver.drop();
    expect(await other.ask('%say "free"')).toMatchObject({ status: 0, text: "free" });
    expect(sandbox.claudeStarts()).toHaveLength(1);
  });
});

// A server of its own has the socket of --join, and answers with the code of the helper.
describe.each(["the unix socket", "cc-shell serve --join"])("%s", (name) => {
  const script = SERVERS[name];

  test("sends reset when a retry starts the text over", async () => {
    const client = await (await start(script)).connect();
    expect(await client.ask("%drop once")).toMatchObject({ status: 0, text: "alpha beta gamma" });
    const shown = client.events.map(({ type, text }) => ({ text, reset: "|" })[type] ?? "").join("");
    expect(shown).toMatch(/^alpha [a-z ]*\|alpha beta gamma$/);
  });

  test("answers questions that are sent together in the order they were sent", async () => {
    const client = await (await start(script)).connect();
    client.send({ id: "a", question: "a", args: ["-q"] });
    client.send({ id: "b", question: "b", data: "" });
    expect(await client.ask("%history")).toMatchObject({ text: '["a","b","%history"]' });
  });

  test("denies a tool that needs approval, and says so in a notice", async () => {
    const { sandbox, connect } = await start(script);
    const client = await connect();
    expect((await client.ask('%tool Bash {"command":"touch made"}')).text).toMatch(/^tool failed/);
    expect(client.events).toContainEqual({ id: "q1", type: "notice", text: expect.stringContaining("Bash") });
    expect(existsSync(sandbox.path("work/made"))).toBe(false);
  });
});
