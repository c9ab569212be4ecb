// Changing the settings of a running claude, on the mock and on the real CLI.
import { readdirSync } from "node:fs";
import { bash, control, holdMockTo } from "./fidelity.mjs";

const apply = (claude, settings) => control(claude, "apply_flag_settings", { settings });

holdMockTo({
  async "lays settings over the others, and obeys their rules"({ start, sandbox, write }) {
    const allowing = (name) => ({ permissions: { allow: [`Bash(sh make ${name})`] } });
    write("work/make", 'touch "$1"');
    write("home/.claude/settings.json", JSON.stringify(allowing("user")));
    write("work/.claude/settings.json", JSON.stringify(allowing("untrusted")));
    const claude = start("--allowedTools=Bash(sh make flag)", `--settings=${JSON.stringify(allowing("given"))}`);
    const seen = [(await control(claude, "initialize")).response.claude_code_version];
    for (const [settings, names] of [
      [{ ...allowing("first"), language: "French" }, ["user", "untrusted", "given", "first"]],
      [allowing("second"), []],
      [{ permissions: null }, ["second"]],
    ]) {
      await apply(claude, settings);
      for (const name of names) await claude.ask(bash(`sh make ${name}`));
      const { effective, sources } = (await control(claude, "get_settings")).response;
      const rules = (await control(claude, "list_permission_rules")).response?.state.rules;
      seen.push(effective, sources, rules?.map(({ behavior, source, rule }) => `${behavior} ${source} ${rule}`).sort());
    }
    return [seen, readdirSync(sandbox.cwd)];
  },

  async "takes its effort from the environment, the overlay, the flag or a file"({ start, sandbox, write }) {
    const efforts = [];
    const note = async (claude) => {
      await claude.ask("hello");
      const { model, effort } = (await control(claude, "get_settings")).response.applied;
      efforts.push([model, effort, sandbox.apiRequests().at(-1).output_config]);
    };
    const claude = start("--effort=low");
    await note(claude);
    for (const settings of [
      { effortLevel: "high" },
      { effortLevel: null },
      { effortLevel: "high", env: { CLAUDE_CODE_EFFORT_LEVEL: "low" } },
      { model: "haiku" },
    ]) {
      await apply(claude, settings);
      await note(claude);
    }
    const modelSettings = { "claude-sonnet-5-6": { effortLevel: "low" } };
    write("home/.claude/settings.json", JSON.stringify({ effortLevel: "high", modelSettings }));
    const second = start();
    await note(second);
    await control(second, "set_model", { model: "sonnet" });
    await note(second);
    return efforts;
  },

  async "gives Bash new variables and CLAUDE_ENV_FILE, but its first PATH"({ start, sandbox, write }) {
    sandbox.env.CLAUDE_ENV_FILE = write("outer", `. ${write("inner", "export INNER=one")}`);
    const claude = start("--allowedTools=Bash", '--settings={"env":{"GIVEN":"given"}}');
    const show = () => claude.ask(bash("printenv GIVEN FOO BAR INNER PATH"));
    await apply(claude, { env: { FOO: "a b", BAR: "bar", PATH: "/early:/usr/bin:/bin" } });
    await show();
    await apply(claude, { env: { FOO: "c", PATH: "/late:/usr/bin:/bin" } });
    write("inner", "export INNER=two");
    write("outer", "export INNER=unread");
    await show();
    await apply(claude, { env: null });
    write("inner", "export INNER=three PATH=/sourced:/usr/bin:/bin");
    await show();
  },

  async "starts the user's MCP servers unless told otherwise"({ start, write }) {
    const declaring = (name) => JSON.stringify({ mcpServers: { [name]: { command: "true" } } });
    write("home/.claude.json", declaring("user"));
    write("work/.mcp.json", declaring("project"));
    const names = [];
    for (const args of [[], ["--strict-mcp-config"]]) {
      const claude = start(`--mcp-config=${declaring("given")}`, ...args);
      await claude.ask("hello");
      const { mcp_servers } = claude.events.find(({ subtype }) => subtype === "init");
      names.push(mcp_servers.map(({ name, status }) => `${name} ${typeof status}`).sort());
    }
    return names;
  },
});
