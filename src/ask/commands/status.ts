import { NO_USAGE, type Usage } from "../../claude/events.ts";
import type { Outcome } from "../../protocol/request.ts";
import type { Call } from "../call/call.ts";
import { choicesFor, settingsFor } from "../call/plan.ts";
import { roundCost } from "../question/result.ts";
import { show, table } from "./show.ts";

export async function status(call: Call): Promise<Outcome> {
  const { session, request, options } = call;
  const settings = await settingsFor(session, request);
  const conversation = session.conversation(request.env, options.chat);
  const data = {
    helper_pid: session.setup.withoutHelper || request.oneOff ? null : process.pid,
    claude_pid: conversation.claudePid ?? null,
    conversation_id: conversation.store.record.id ?? null,
    chat: conversation.name ?? null,
    cwd: request.cwd,
    ...(await choicesFor(call)),
    engine: settings.engine,
    turns: conversation.store.answeredTurns(),
    socket: session.setup.socket ?? null,
  };
  return show(call, data, table(Object.entries(data).map(([key, value]) => [key, String(value)])));
}

export function cost(call: Call): Outcome {
  const { store } = call.session.conversation(call.request.env, call.options.chat);
  const turns = store.spending().map((turn) => ({ ...turn, cost_usd: roundCost(turn.cost_usd) }));
  const usage = { ...NO_USAGE };
  for (const turn of turns) for (const key of Object.keys(usage) as (keyof Usage)[]) usage[key] += turn.usage[key];
  const total = { cost_usd: roundCost(turns.reduce((sum, turn) => sum + turn.cost_usd, 0)), usage };

  const row = (label: string | number, spent: typeof total, note = ""): (string | number)[] => [
    ...[label, `$${spent.cost_usd.toFixed(4)}`, spent.usage.input_tokens, spent.usage.output_tokens],
    ...[spent.usage.cache_creation_input_tokens, spent.usage.cache_read_input_tokens, note],
  ];
  const text = table([
    ["turn", "cost_usd", "input", "output", "cache write", "cache read", ""],
    ...turns.map((turn, index) => row(index + 1, turn, turn.outcome === "answered" ? "" : turn.outcome)),
    row("total", total),
  ]);
  return show(call, { ...total, turns }, text);
}
