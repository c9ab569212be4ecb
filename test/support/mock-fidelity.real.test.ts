// Each scenario runs on the mock and on the real CLI, and must look the same on both.
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "vitest";
import { bash, holdMockTo, ID, sees } from "./fidelity.mjs";
import { waitUntil } from "./sandbox.mjs";

const SCHEMA = '{"type":"object","properties":{"a":{"type":"number"}},"required":["a"]}';

const SCENARIOS = {
  async "streams answers, and keeps the history and a running cost"({ start }) {
    const claude = start("--model", "sonnet");
    claude.request({ subtype: "initialize" });
    await claude.next("control_response");
    for (const question of ["héllo", "%words 3", "%think", ["data", "two blocks"], "%history"]) {
      await claude.ask(question);
    }
    return claude.end();
  },

  async "changes the model in place and refuses an unknown request"({ start }) {
    const claude = start();
    await claude.ask("%model");
    for (const request of [{ subtype: "set_model", model: "haiku" }, { subtype: "no_such_request" }]) {
      claude.request(request);
      await claude.next("control_response");
    }
    await claude.ask("%model");
  },

  async "keeps a rejected question until it is taken back"({ start }) {
    const first = start("--session-id", ID);
    await first.ask("good");
    const { uuid } = first.events.findLast((event) => event.type === "assistant");
    await first.ask("%status 400");
    await first.ask("spoiled");
    const status = await first.end();
    const second = start("--resume", ID);
    await second.ask("still spoiled");
    await second.end();
    await start("--resume", ID, "--resume-session-at", uuid).ask("%history");
    return status;
  },

  async "retries an overloaded API and a cut connection"({ start }) {
    const claude = start();
    await claude.ask("%status 529 1");
    await claude.ask("%drop key");
  },

  async "reports a bad key and a missing login"({ start, sandbox }) {
    sandbox.env.CLAUDE_CODE_MAX_RETRIES = "1";
    await start().ask("%status 401");
    const loggedIn = await sandbox.run("claude", ["auth", "status"]);
    sandbox.env.ANTHROPIC_API_KEY = "";
    await start().ask("hello");
    const loggedOut = await sandbox.run("claude", ["auth", "status"]);
    return [loggedIn, loggedOut].map(({ status, stdout }) => [status, JSON.parse(stdout).loggedIn]);
  },

  async "goes on after an interrupt"({ start, sandbox }) {
    const claude = start();
    claude.send(`%pause ${sandbox.path("gate")}`);
    await claude.next((event) => event.event?.delta?.text);
    claude.request({ subtype: "interrupt" });
    await claude.next("result");
    await claude.ask("next");
    await claude.ask("%history");
  },

  async "runs allowed tools and denies the others"({ start, sandbox, write }) {
    write("work/make", 'touch "$1"');
    const claude = start("--allowedTools=Bash(sh make yes)");
    for (const command of ["echo hi", "sh make yes", "sh make no"]) await claude.ask(bash(command));
    return readdirSync(sandbox.cwd);
  },

  async "asks for approval, and withdraws the request on an interrupt"({ start, sandbox }) {
    const claude = start("--permission-prompt-tool", "stdio");
    for (const behavior of ["allow", "deny", "interrupt"]) {
      claude.send(bash(`touch ${behavior}`));
      const { request_id, request } = await claude.next("control_request");
      const response = behavior === "allow" ? { behavior, updatedInput: request.input } : { behavior, message: "no" };
      if (behavior === "interrupt") claude.request({ subtype: "interrupt" });
      else claude.write({ type: "control_response", response: { subtype: "success", request_id, response } });
      await claude.next("result");
    }
    return readdirSync(sandbox.cwd);
  },

  async "starts a turn by itself when a background task ends"({ start, sandbox, ignoreEvents }) {
    const claude = start("--allowedTools", "Bash");
    await claude.ask(bash("until [ -e gate ]; do sleep 0.05; done", { run_in_background: true }));
    writeFileSync(sandbox.path("work/gate"), "");
    const { origin, user_message_uuid } = await claude.next("result");
    ignoreEvents();
    const tasks = claude.events.filter(({ subtype }) => /^task_(started|notif)|^background_tasks/.test(subtype));
    return [origin?.kind, typeof user_message_uuid, tasks.map((event) => [event.subtype, event.tasks?.length])];
  },

  async "gives structured output only when it fits the schema"({ start }) {
    for (const question of ['%json {"a":1}', '%json {"a":"text"}', "no json"])
      await start("--json-schema", SCHEMA).ask(question);
  },

  async "reminds a model that gives no structured output"({ start, ignoreEvents }) {
    ignoreEvents();
    const claude = start("--json-schema", SCHEMA);
    claude.send("no json");
    const types = [];
    while (types.length < 4 && !types.includes("result")) {
      types.push((await claude.next((event) => event.isSynthetic || event.type === "result")).type);
    }
    return types;
  },

  async "ends a running tool on an interrupt, and on SIGTERM"({ start, sandbox }) {
    for (const how of ["interrupt", "SIGTERM"]) {
      const claude = start("--allowedTools", "Bash");
      claude.send(bash(`echo $$ >${how}; until [ -e gate ]; do sleep 0.05; done; touch ${how}-survived`));
      const pidFile = sandbox.path("work", how);
      const tool = await waitUntil(() => existsSync(pidFile) && Number(readFileSync(pidFile, "utf8")));
      expect(sandbox.processes()).toContain(tool);
      if (how === "interrupt") {
        claude.request({ subtype: "interrupt" });
        await claude.next("result");
        await waitUntil(() => !sandbox.processes().includes(tool));
      }
      await claude.end("SIGTERM");
      if (how === "SIGTERM") claude.events.length = 0;
      await waitUntil(() => sandbox.processes().length === 0);
    }
    writeFileSync(sandbox.path("work/gate"), "");
    await waitUntil(() => sandbox.processes().length === 0);
    return readdirSync(sandbox.cwd);
  },

  async "goes on from a copy of a transcript"({ start, sandbox, transcripts }) {
    const first = start("--session-id", ID);
    await first.ask("one");
    await first.end();
    copyFileSync(transcripts()[0], sandbox.path("copy.jsonl"));
    rmSync(transcripts()[0]);
    const second = start("--resume", sandbox.path("copy.jsonl"));
    await second.ask("%history");
    await second.end();
    return [sandbox.path("copy.jsonl"), sandbox.path(`${ID}.jsonl`), ...transcripts()]
      .filter(existsSync)
      .map(messagesIn);
  },

  async "interprets the last text block only"({ start, sandbox, write }) {
    write("work/key", "the-secret");
    write("home/.claude/commands/greet.md", "greetings to $ARGUMENTS");
    const claude = start();
    await claude.ask(["/clear", `@${sandbox.path("work/key")}`, sees("the-secret")]);
    await claude.ask(`@key ${sees("the-secret")}`);
    for (const question of ["/no-such-command x", "/greet you", "/clear", "after"]) await claude.ask(question);
    await claude.ask("/clear", { client_composed: true });
    await start("--disable-slash-commands").ask("/clear");
  },

  async "resumes by id and by path, from another directory"({ start, sandbox, write, transcripts }) {
    const first = start("--session-id", ID);
    await first.ask("one");
    await first.end("SIGTERM");
    const [path] = transcripts();
    write("other/file", "");
    sandbox.cwd = sandbox.path("other");
    const statuses = [];
    for (const target of [path, ID, ID.replace("1", "9")]) {
      const claude = start("--resume", target);
      await claude.ask("%history");
      statuses.push(await claude.end());
    }
    return [statuses, transcripts().map((file) => [dirname(file).split("-").at(-1), messagesIn(file)])];
  },

  async "resumes after being killed in mid-answer"({ start, sandbox, transcripts }) {
    const first = start("--session-id", ID);
    await first.ask("one");
    first.send(`%pause ${sandbox.path("gate")}`);
    await first.next((event) => event.event?.delta?.text);
    await waitUntil(() => transcripts().some((file) => readFileSync(file, "utf8").includes("%pause")));
    await first.end("SIGKILL");
    await start("--resume", ID).ask("%history");
  },

  async "keeps the first system prompt unless told otherwise"({ start, write }) {
    for (const args of [
      ["--session-id", ID, "--append-system-prompt", "prompt-one"],
      ["--resume", ID, "--append-system-prompt-file", write("two", "prompt-two")],
      ["--resume", ID, "--system-prompt-file", write("two", "prompt-two"), "--system-prompt-snapshot", "off"],
    ]) {
      const claude = start(...args);
      for (const prompt of ["prompt-one", "prompt-two"]) await claude.ask(sees(prompt));
      await claude.end();
    }
  },

  async "takes a system prompt from the initialize request"({ start }) {
    for (const [flag, fields] of [
      [`--session-id=${ID}`, { appendSystemPrompt: "prompt-one" }],
      [`--resume=${ID}`, { appendSystemPrompt: "prompt-two" }],
      [`--resume=${ID}`, { appendSystemPrompt: "prompt-two", systemPromptSnapshot: false }],
      [`--resume=${ID}`, { appendSystemPrompt: "prompt-two" }],
    ]) {
      const claude = start(flag, "--model=haiku");
      claude.request({ subtype: "initialize", ...fields });
      await claude.next("control_response");
      for (const prompt of ["prompt-one", "prompt-two"]) await claude.ask(sees(prompt));
      await claude.end();
    }
  },

  async "loads the project's configuration unless told otherwise"({ start, sandbox, write, transcripts }) {
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch hooked" }] }] };
    write("work/.claude/settings.json", JSON.stringify({ hooks }));
    write("work/CLAUDE.md", "project-memory");
    const hooked = [];
    for (const args of [["--setting-sources", "user"], []]) {
      const claude = start("--no-session-persistence", "--tools", "", ...args);
      await claude.ask(sees("project-memory"));
      await claude.end();
      hooked.push(existsSync(sandbox.path("work/hooked")));
    }
    return [hooked, transcripts()];
  },

  async "takes a plain prompt and refuses bad usage"({ sandbox }) {
    const runs = [];
    for (const [args, input] of [
      [["--version"]],
      [["-p", "--session-id", ID, "explain"], "piped"],
      [["-p", "--session-id", ID, "again"]],
      [["-p", "--no-such-flag"]],
      [["-p", "--output-format", "stream-json", "hello"]],
      [["-p", "--allowedTools", "Read", "swallowed"]],
    ]) {
      runs.push(await sandbox.run("claude", args, { input }));
    }
    return runs;
  },

  async "exits on SIGINT, on SIGTERM and on a line that is not JSON"({ start }) {
    const statuses = [];
    for (const signal of ["SIGINT", "SIGTERM", undefined]) {
      const claude = start();
      await claude.ask("hello");
      if (!signal) claude.child.stdin.write("not JSON\n");
      statuses.push(await claude.end(signal));
    }
    return statuses;
  },
};

holdMockTo(SCENARIOS);

function messagesIn(transcript) {
  return readFileSync(transcript, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === "user" || type === "assistant")
    .map((entry) => [entry.type, entry.sessionId, entry.cwd, typeof entry.uuid, "parentUuid" in entry].join(" "));
}
