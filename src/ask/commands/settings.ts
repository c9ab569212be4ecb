import { NO_AUTO_MODE } from "../../claude/modes.ts";
import { isTheShellsOwn, type Outcome } from "../../protocol/request.ts";
import { setTrust } from "../../settings/trust.ts";
import { Failure, usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { choicesFor, MODES } from "../call/choices.ts";
import { openClaude } from "../call/open-claude.ts";
import { directoryOf, settingsFor } from "../call/route.ts";
import { confirm, show } from "./show.ts";

const TOOL_RULE = /(?<=^|[\s,])([A-Z]\w*|mcp__[\w*-]+)(\([^)]*\))?/g;

export async function model(call: Call, name: string): Promise<Outcome> {
  const { session, request } = call;
  if (/\s/.test(name))
    throw usageError(
      `/model takes one name, such as opus. To ask this as a question, write: ${request.name} -- /model …`,
    );
  if (name) session.update({ model: name === "default" ? undefined : name });
  const { model } = await choicesFor({ ...call, options: {} });
  return name ? confirm(call, { model }, `the model is now ${model}`) : show(call, { model }, model);
}

export async function mode(call: Call, name: string): Promise<Outcome> {
  const { session, request, options } = call;
  if (name && !Object.hasOwn(MODES, name)) throw usageError("/mode takes default, plan, accept-edits or auto");
  if (name === "auto") await requireAutoMode(call);
  if (name) session.update({ mode: MODES[name] });
  const { store } = session.conversation(request.env, options.chat);
  if (name === "default" && store.record.editsApprovedIn) store.update({ editsApprovedIn: undefined });
  const { mode } = await choicesFor(call);
  return name ? confirm(call, { mode }, `the mode is now ${mode}`) : show(call, { mode }, mode);
}

/** In that mode a model approves tools, so no program may choose it. Only claude can say whether it has the mode. */
async function requireAutoMode(call: Call): Promise<void> {
  if (!isTheShellsOwn(call.request))
    throw usageError("only you can choose auto mode, with /mode auto in your own shell");
  let isOffered = false;
  await openClaude(call, async (claude) => void (isOffered = await claude.modes.enter("auto")));
  if (!isOffered) throw new Failure(`${NO_AUTO_MODE}, so the mode stays as it is`);
}

export async function tools(call: Call, list: string): Promise<Outcome> {
  const { session, request, words } = call;
  // `/tools ""` allows none.
  const changes = list !== "" || words.length > 1;
  if (!["default", "none"].includes(list) && list.replace(TOOL_RULE, "").replace(/[\s,]/g, "")) {
    throw usageError(
      `/tools takes a list such as Read,Bash(git log:*). To ask this as a question, write: ${request.name} -- /tools …`,
    );
  }
  const { allowed_tools: before } = await settingsFor(session, request);
  if (changes) session.update({ tools: list === "default" ? undefined : list === "none" ? "" : list });
  const { tools } = await choicesFor(call);
  if ((await settingsFor(session, request)).allowed_tools !== before) await session.stopIdleClaudes(call.signal);
  return changes
    ? confirm(call, { tools }, `allowed without asking: ${tools || "no tools"}`)
    : show(call, { tools }, tools || "none");
}

export async function trust(call: Call, trusted: boolean): Promise<Outcome> {
  const { cwd } = directoryOf(call.request);
  const servers = await setTrust(cwd, trusted, call.request.env, call.signal);
  // What the project started must not run on until the next question.
  if (!trusted) await call.session.stopIdleClaudes(call.signal);
  const { trust } = await settingsFor(call.session, call.request);
  const effect = trusted
    ? `loads${servers.length > 0 ? `, and these MCP servers are approved: ${servers.join(", ")}` : ""}`
    : trust === "all"
      ? "still loads, because CC_SHELL_TRUST (trust) is all"
      : "no longer loads";
  return confirm(
    call,
    { directory: cwd, trusted, servers },
    `${trusted ? "trusted" : "untrusted"} ${cwd}: its project configuration ${effect}`,
  );
}
