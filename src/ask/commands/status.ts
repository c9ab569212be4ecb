import { percentOf } from "../../claude/context-meter.ts";
import { NO_USAGE, type Usage } from "../../claude/events.ts";
import type { Outcome } from "../../protocol/request.ts";
import { counted, hanging, withTilde } from "../../render/prose.ts";
import { homeDirectory } from "../../settings/paths.ts";
import type { Call } from "../call/call.ts";
import { choicesFor, trustsHere } from "../call/choices.ts";
import { settingsFor } from "../call/route.ts";
import { describeServer } from "../question/advice.ts";
import { roundCost } from "../question/result.ts";
import { show, table } from "./show.ts";

const MEANINGS: Record<string, string> = {
  default: ": claude asks before it uses a tool that is not allowed",
  plan: ": claude plans, and waits for your approval",
  "accept-edits": ": claude edits, moves and removes files here unasked",
  auto: ": a model decides which tools run unasked",
};

export async function status(call: Call): Promise<Outcome> {
  const { session, request, options } = call;
  const settings = await settingsFor(session, request);
  const conversation = session.conversation(request.env, options.chat);
  const { runningClaude, standing, lastRestart } = conversation;
  if (runningClaude) await standing.refresh(runningClaude);
  const { context, servers } = standing;
  const data = {
    helper_pid: session.setup.withoutHelper || request.oneOff ? null : process.pid,
    claude_pid: conversation.claudePid ?? null,
    last_restart: lastRestart ? { reason: lastRestart.reason, at: lastRestart.at.toISOString() } : null,
    conversation_id: conversation.store.record.id ?? null,
    chat: conversation.name ?? null,
    cwd: request.cwd,
    ...(await choicesFor(call)),
    engine: settings.engine,
    turns: conversation.store.answeredTurns(),
    socket: session.setup.socket ?? null,
    approved_rules: conversation.store.record.approvedRules ?? [],
    cost_usd: roundCost(conversation.store.totals.cost),
    context_tokens: context?.tokens ?? null,
    context_limit: context?.limit ?? null,
    servers: servers.map(({ name, status, error }) => ({ name, status, error: error || null })),
  };
  const { chat, conversation_id: id, claude_pid: claude, helper_pid: helper, approved_rules: approved } = data;
  const tools = [data.tools.replace(/,(?! )/g, ", "), ...approved].filter(Boolean).join(", ");
  const rows = {
    Conversation: [chat && `named ${chat}`, id ? `${counted(data.turns, "turn")}, id ${id}` : "nothing asked yet"],
    Directory: [withTilde(data.cwd, homeDirectory(request.env))],
    Trust: [
      (await trustsHere(call))
        ? "trusted, so its project configuration loads"
        : "not trusted; /trust loads its project configuration",
    ],
    Cost: [`$${data.cost_usd.toFixed(4)}`],
    Context: [
      context
        ? `${percentOf(context)} full: ${context.tokens} of ${context.limit} tokens`
        : id
          ? "known after the next answer"
          : "empty",
    ],
    Model: [data.model],
    Effort: [data.effort ?? "left to claude"],
    Mode: [`${data.mode}${MEANINGS[data.mode] ?? ""}`],
    Tools: [tools ? `${tools}, without asking` : "none beyond claude's own rules"],
    Claude: [claude ? `running as process ${claude}` : "not running", `on the ${data.engine} engine`],
    ...(lastRestart && {
      Restarted: [`at ${lastRestart.at.toTimeString().slice(0, 8)}`, `since ${lastRestart.reason}`],
    }),
    Helper: [helper ? `running as process ${helper}` : "none"],
  };
  const columns = request.display.stdoutIsTerminal ? request.display.columns : undefined;
  const lines = Object.entries(rows).map(([term, parts]) =>
    hanging(term, 14, parts.filter(Boolean).join(", "), columns),
  );
  const states = servers.map((server) => `${server.name} ${describeServer(server)}`);
  if (!runningClaude) states.push(servers.length > 0 ? "(when claude last ran)" : "known once claude runs");
  for (const [index, state] of (states.length > 0 ? states : ["none"]).entries())
    lines.push(hanging(index === 0 ? "MCP servers" : "", 14, state, columns));
  return show(call, data, lines.join("\n"));
}

export function cost(call: Call): Outcome {
  const { store } = call.session.conversation(call.request.env, call.options.chat);
  const turns = store
    .spending()
    .map(({ outcome, model, cost_usd: cost, usage }) => ({ outcome, model, cost_usd: roundCost(cost), usage }));
  const usage = { ...NO_USAGE };
  for (const turn of turns) for (const key of Object.keys(usage) as (keyof Usage)[]) usage[key] += turn.usage[key];
  const total = { cost_usd: roundCost(turns.reduce((sum, turn) => sum + turn.cost_usd, 0)), usage };

  const row = (label: string | number, spent: typeof total, note = ""): (string | number)[] => [
    ...[label, `$${spent.cost_usd.toFixed(4)}`, spent.usage.input_tokens, spent.usage.output_tokens],
    ...[spent.usage.cache_creation_input_tokens, spent.usage.cache_read_input_tokens, note],
  ];
  const text = table([
    ["Turn", "Cost", "Tokens in", "Tokens out", "Cache written", "Cache read", ""],
    ...turns.map((turn, index) => row(index + 1, turn, turn.outcome === "answered" ? "" : turn.outcome)),
    row("Total", total),
  ]);
  const sum = `This conversation has cost $${total.cost_usd.toFixed(4)} in ${counted(turns.length, "turn")}, at claude's own prices.`;
  return show(
    call,
    { ...total, turns },
    turns.length > 0 ? `${sum}\n\n${text}` : "This conversation has cost nothing yet.",
  );
}
