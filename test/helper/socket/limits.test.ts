import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { waitUntil } from "../../support/sandbox.mjs";
import { SERVERS, start } from "./clients.ts";

const MIB = 1024 * 1024;

describe.each(["the unix socket", "cc-shell serve"])("%s", (name) => {
  const script = SERVERS[name];

  test(
    "refuses an oversized message, and harms neither that client nor another's turn",
    { tags: ["thorough"] },
    async () => {
      const { sandbox, connect } = await start(script);
      const [client, other] = [await connect(), await connect()];
      const answer = other.ask(`%wait ${sandbox.path("gate")}`);
      client.send({ id: "1", question: "q", data: "x".repeat(41 * MIB) });
      expect(await client.next(null, "error")).toMatchObject({ status: 2, error: expect.stringContaining("limit") });
      expect(await client.ask("q", { args: ["--once"], data: "x".repeat(33 * MIB) })).toMatchObject({
        status: 0,
        text: expect.stringContaining("too large to show: 34.6 MB"),
      });
      writeFileSync(sandbox.path("gate"), "");
      expect(await answer).toMatchObject({ status: 0, text: "released" });
      expect(await client.ask("fine")).toMatchObject({ status: 0, text: "echo: fine" });
      expect(client.events.filter(({ type }) => type === "error")).toHaveLength(1);
    },
  );

  test("turns the 129th connection away, and goes on serving the others", async () => {
    const { connect } = await start(script);
    const clients = [];
    while (clients.length < 128) clients.push(await connect());
    if (name === "the unix socket") await (await connect()).closed;
    else await expect(connect()).rejects.toThrow("503");
    expect(await clients.at(-1).ask("fine")).toMatchObject({ status: 0, text: "echo: fine" });
  });

  test("cuts off a client that does not read, which interrupts its turn", { tags: ["thorough"] }, async () => {
    const { sandbox, connect } = await start(script);
    const [deaf, other] = [await connect(), await connect()];
    deaf.send({ id: "held", question: `%pause ${sandbox.path("gate")}` });
    await deaf.next("held", "text");
    deaf.socket.pause();
    // An error names the unknown option, so this asks for 40 MiB of replies without any help from claude.
    for (let id = 0; id < 20; id++) deaf.send({ id, question: "q", args: [`--${"x".repeat(2 * MIB)}`] });
    expect(await other.ask('%say "free"')).toMatchObject({ status: 0, text: "free" });
    deaf.socket.resume();
    await deaf.closed;
    expect(deaf.events.length).toBeLessThan(20);
  });
});

// These limits are in Connection, which takes whole messages from either socket.
describe("a connection", () => {
  const script = SERVERS["the unix socket"];

  test("answers each malformed message with an error, and sends nothing to claude", async () => {
    const { sandbox, connect } = await start(script);
    const client = await connect();
    const refusal = { status: 2, error: expect.stringMatching(/\w/) };
    const withoutId = ["not json", "null", "[]", '"text"', "{}", '{"question":"q"}', '{"id":{},"question":"q"}'];
    withoutId.forEach(client.sendText);
    await waitUntil(() => client.events.length === withoutId.length);
    for (const event of client.events) expect(event).toEqual({ id: null, type: "error", ...refusal });

    const wrongFields = [{ question: 1 }, { question: "" }, { data: 1 }, { cwd: "relative" }, { args: "-q" }];
    const wrongOptions = [["word"], ["--nonsense"], ["-m"], ["--each"], ["--", "word"]].map((args) => ({ args }));
    for (const fields of [...wrongFields, ...wrongOptions])
      expect(await client.ask("q", fields), JSON.stringify(fields)).toMatchObject(refusal);
    expect(sandbox.apiRequests()).toEqual([]);
    expect(await client.ask("fine", { unknown: true })).toMatchObject({ status: 0, text: "echo: fine" });
  });

  test("refuses an id that is in use, and a 33rd open question", async () => {
    const client = await (await start(script)).connect();
    for (let id = 1; id <= 33; id++) client.send({ id, question: "%hang" });
    client.send({ id: 1, question: "again" });
    expect(await client.next(null, "error")).toMatchObject({ error: "the id 1 is in use" });
    expect(client.events.filter(({ type }) => type === "done")).toMatchObject([{ id: 33, status: 2 }]);
  });

  test("refuses a question that would hold over 80 MiB open, until one has ended", { tags: ["thorough"] }, async () => {
    const client = await (await start(script)).connect();
    const padding = "x".repeat(27 * MIB);
    for (const id of [1, 2, 3]) client.send({ id, question: "%hang", padding });
    expect(await client.next(3, "done")).toMatchObject({ status: 2, error: expect.stringContaining("too many") });
    for (const id of [1, 2]) client.send({ id, cancel: true });
    await Promise.all([1, 2].map((id) => client.next(id, "done")));
    expect(await client.ask("/status", { padding })).toMatchObject({ status: 0 });
  });
});

test("a WebSocket message of over 80 MiB closes that connection alone", { tags: ["thorough"] }, async () => {
  const { connect } = await start(SERVERS["cc-shell serve"]);
  const [client, other] = [await connect(), await connect()];
  client.sendText("x".repeat(81 * MIB));
  expect(await client.closed).toBe(1009);
  expect(await other.ask("fine")).toMatchObject({ status: 0, text: "echo: fine" });
});
