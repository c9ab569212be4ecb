import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test } from "vitest";
import { startClaude } from "./claude-client.mjs";
import { control } from "./fidelity.mjs";
import { createSandbox, waitUntil } from "./sandbox.mjs";

let sandbox, claude;
beforeEach(async () => {
  sandbox = await createSandbox();
  claude = startClaude(sandbox);
});
afterEach(async () => {
  await claude.end("SIGKILL");
  await sandbox.close();
});

const deltas = () => claude.events.filter((event) => event.event?.delta?.type === "text_delta");

test("%noise adds junk and unknown events to that turn", async () => {
  expect((await claude.ask('%noise %say "hi"')).result).toBe("hi");
  expect(claude.events.map((event) => event.type)).toEqual(expect.arrayContaining(["junk", "event_from_the_future"]));
});

test("%split cuts a character in two and loses nothing", async () => {
  const reads = [];
  claude.child.stdout.on("data", (bytes) => reads.push(bytes.toString()));
  expect((await claude.ask(`%split %chunks ${JSON.stringify([..."é".repeat(20)])}`)).result).toBe("é".repeat(20));
  expect(reads.join("")).toContain("\ufffd");
});

test("%unsolicited sends a result with an origin before the answer", async () => {
  expect(await claude.ask("%unsolicited hi", { uuid: "mine" })).toHaveProperty("origin.kind");
  expect(await claude.next("result")).toMatchObject({ result: "echo: %unsolicited hi", user_message_uuid: "mine" });
});

test("%subagent streams text under a parent tool call", async () => {
  await claude.ask("%subagent hi");
  expect(deltas().map((event) => event.parent_tool_use_id)).toEqual([expect.any(String), null]);
});

test("%empty streams the answer and leaves the result empty", async () => {
  expect(await claude.ask('%empty %say "hi"')).toMatchObject({ result: "", is_error: false });
  expect(deltas()[0].event.delta.text).toBe("hi");
});

test("%silent says nothing until it is interrupted", async () => {
  claude.send("%silent");
  await claude.next("system");
  claude.request({ subtype: "interrupt" });
  expect((await claude.next("result")).is_error).toBe(true);
  expect(deltas()).toEqual([]);
});

test("%ignore-interrupt and %ignore-term let the turn finish", async () => {
  claude.send(`%ignore-interrupt %ignore-term %wait ${sandbox.path("gate")}`);
  await waitUntil(() => existsSync(sandbox.path("gate.waiting")));
  claude.child.kill("SIGTERM");
  claude.request({ subtype: "interrupt" });
  claude.request({ subtype: "initialize" });
  await claude.next("control_response");
  writeFileSync(sandbox.path("gate"), "");
  expect((await claude.next("result")).result).toBe("released");
});

test("%die kills claude after the first delta", async () => {
  claude.send("%die %words 3");
  expect(await claude.end()).toBe("SIGKILL");
  expect(deltas()).toHaveLength(1);
});

test("%orphan leaves a child in claude's process group", async () => {
  await claude.ask("%orphan");
  claude.child.kill("SIGTERM");
  await once(claude.child, "exit");
  expect(sandbox.processes()).toHaveLength(1);
  process.kill(-claude.child.pid, "SIGKILL");
});

test("%stale-login fails every later question of that process only", async () => {
  await claude.ask("%stale-login");
  expect(await claude.ask("again")).toMatchObject({ is_error: true, api_error_status: 401 });
  expect((await sandbox.run("claude", ["-p", "hi"])).stdout).toBe("echo: hi\n");
});

test("MOCK_FAULTS can refuse streaming input or take the login away", async () => {
  const refusing = { env: { MOCK_FAULTS: "no-stream-input" } };
  expect(await startClaude(sandbox, [], refusing).end()).toBe(1);
  expect((await sandbox.run("claude", ["-p", "hi"], refusing)).stdout).toBe("echo: hi\n");
  expect((await sandbox.run("claude", ["-p", "hi"], { env: { MOCK_FAULTS: "no-login" } })).stdout).toContain("/login");
});

test("no-claim refuses every claim", async () => {
  const spare = startClaude(sandbox, ["--await-claim"], { env: { MOCK_FAULTS: "no-claim" } });
  expect((await control(spare, "claim_session", { cwd: sandbox.cwd })).subtype).toBe("error");
  expect((await spare.ask("hi")).errors[0]).toMatch(/^not_claimed/);
  await spare.end();
});

test("deaf-settings accepts settings and changes nothing", async () => {
  const deaf = startClaude(sandbox, [], { env: { MOCK_FAULTS: "deaf-settings" } });
  const settings = { env: { FOO: "set" }, effortLevel: "low", permissions: { allow: ["Bash"] } };
  expect((await control(deaf, "apply_flag_settings", { settings })).subtype).toBe("success");
  expect((await control(deaf, "get_settings")).response).toMatchObject({ sources: [], applied: { effort: "medium" } });
  expect((await control(deaf, "list_permission_rules")).response.state.rules).toEqual([]);
  await deaf.end();
});
