import { expect, test } from "vitest";
import { askForServer } from "../../../src/ask/approval/server-question.ts";
import { REPO } from "../../support/sandbox.mjs";
import { setServers } from "../../support/scene.ts";
import { openShell, tool } from "../../support/shell.ts";

test.each([
  [{ type: "integer", minimum: 1, maximum: 5 }, ["", "x", "1.5", "6", "3"], 3],
  [{ type: "boolean" }, ["maybe", "n"], false],
  [{ type: "string", default: "main" }, [""], "main"],
  [{ type: "string", minLength: 2 }, ["a", "12"], "12"],
  [
    {
      type: "string",
      oneOf: [
        { const: "a", title: "A" },
        { const: "b", title: "B" },
      ],
    },
    ["3", "2"],
    "b",
  ],
  [{ type: "array", items: { enum: ["a", "b", "c"] } }, ["1, 9", "1, 3"], ["a", "c"]],
])("a field %j is asked for until the answer fits", async (field, typed, value) => {
  const answers = ["yes", ...typed, ""];
  const call = { asker: { prompt: async () => answers.shift() }, screen: { display: {} } };
  const form = { properties: { field, optional: { type: "string" } }, required: ["field"] };
  const reply = await askForServer(call, { mcp_server_name: "s", message: "m", requested_schema: form });
  expect([reply, answers]).toEqual([{ action: "accept", content: { field: value } }, []]);
});

test.each(["warm", "sdk"])(
  "%s: a server's question reaches the user, or is said to have been cancelled",
  { tags: ["real-only"] },
  async (engine) => {
    const env = {
      CC_SHELL_ENGINE: engine,
      NODE_PATH: `${REPO}/.cache/sdk/node_modules`,
      CLAUDE_ALLOWED_TOOLS: "mcp__tix",
    };
    const shell = await openShell({ env });
    await setServers(shell, { tix: { command: "node", args: [`${REPO}/test/support/asking-server.mjs`] } });
    const asked = await shell.ask(tool("mcp__tix__get", {}), { terminal: true, answers: ["yes", "7"] });
    expect(asked.prompts[0].text).toMatch(/server tix asks.*\n +How many\?/);
    expect(asked.reply.replaceAll("\\", "")).toContain('{"action":"accept","content":{"count":7}}');
    expect(asked.stderr).toContain("· tix: get (MCP) → ok");
    expect(asked.stderr).not.toMatch(/ToolSearch|WaitForMcpServers/);
    const unattended = await shell.ask(tool("mcp__tix__get", {}));
    expect(unattended.stdout).toContain("cancel");
    expect(unattended.stderr).toMatch(/tix has a question.*How many\?/);
  },
);
