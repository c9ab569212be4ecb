// Starting claude ahead of its question, on the mock and on the real CLI.
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { bash, control, holdMockTo, ID, sees } from "./fidelity.mjs";
import { waitUntil } from "./sandbox.mjs";

const SCENARIOS = {
  async "runs nothing, and reads no transcript, until the initialize request"({ start, sandbox, write, transcripts }) {
    const runs = watchRuns(sandbox, write);
    const held = start("--await-initialize", "--resume", sandbox.path("copy.jsonl"));
    // A whole run of another claude gives the held one the time to start.
    const first = start("--session-id", ID, "--setting-sources=local");
    await first.ask("one");
    await first.end();
    copyFileSync(transcripts()[0], sandbox.path("copy.jsonl"));
    const early = [held.events.length, runs.any()];
    await control(held, "initialize");
    await held.ask("%history");

    const hasty = start("--await-initialize");
    hasty.send("too soon");
    return [early, await runs.both(), await hasty.end(), hasty.stderr];
  },

  async "has no project until it is claimed"({ start, sandbox, write, transcripts }) {
    const runs = watchRuns(sandbox, write);
    write("project/CLAUDE.md", "project-memory");
    const spare = start("--await-claim");
    await control(spare, "initialize");
    await control(spare, "apply_flag_settings", { settings: { env: { FOO: "early" } } });
    await control(spare, "set_model", { model: "haiku" });
    const { errors } = await spare.ask("too soon");
    const refusals = [await control(spare, "claim_session", { cwd: sandbox.path("missing") })];
    for (const settings of [{ env: { A: "1" } }, { model: "haiku" }]) {
      write("refused/.claude/settings.json", JSON.stringify(settings));
      refusals.push(await control(spare, "claim_session", { cwd: sandbox.path("refused") }));
    }
    const ranEarly = runs.any();

    const claim = { cwd: sandbox.path("project"), append_system_prompt: "appended-prompt" };
    const { status, cwd, session_id } = (await control(spare, "claim_session", claim)).response;
    refusals.push(await control(spare, "claim_session", claim));
    for (const question of [sees("project-memory"), sees("appended-prompt"), bash("pwd")]) await spare.ask(question);
    await spare.end();
    return [
      [errors, refusals.map((refusal) => refusal.error_code), ranEarly],
      [status, cwd, await runs.both()],
      transcripts().map((file) => [dirname(file).split("-").at(-1), file.endsWith(`${session_id}.jsonl`)]),
    ];
  },
};

holdMockTo(SCENARIOS);

/** Gives the user a hook and an MCP server, each of which notes its directory and $FOO. */
function watchRuns(sandbox, write) {
  const logs = [sandbox.path("hook"), sandbox.path("server")];
  const [hook, server] = logs.map((log) => `echo "$(pwd) $FOO" >>${log}`);
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: hook }] }] };
  write("home/.claude/settings.json", JSON.stringify({ hooks }));
  write("home/.claude.json", JSON.stringify({ mcpServers: { user: { command: "sh", args: ["-c", server] } } }));
  const firstLine = (log) => existsSync(log) && readFileSync(log, "utf8").split("\n")[0];
  return {
    any: () => logs.some(existsSync),
    both: () => Promise.all(logs.map((log) => waitUntil(() => firstLine(log)))),
  };
}
