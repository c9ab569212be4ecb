import { isQuestion, type ToolUse, type Utterance, utterancesOf } from "../../claude/dialogue.ts";
import type { Outcome } from "../../protocol/request.ts";
import { paint } from "../../render/ansi.ts";
import { LiveAnswer } from "../../render/answer.ts";
import { Screen } from "../../render/screen.ts";
import type { Call } from "../call/call.ts";
import { isPlumbing, linesOf, titleOf } from "../question/tool-line.ts";
import { page } from "./pager.ts";
import { show } from "./show.ts";

export async function log(call: Call): Promise<Outcome> {
  const { session, request, options, screen } = call;
  const { store } = session.conversation(request.env, options.chat);
  const { id, resumeAt, cwd = request.cwd } = store.record;
  const utterances = utterancesOf(store.transcript(request.env), resumeAt);
  if (utterances.length === 0)
    screen.notice(
      id && store.answeredTurns() > 0
        ? "the transcript of this conversation is gone"
        : "nothing has been asked in this conversation",
    );
  if (!options.json) {
    const { text, latestLine } = await rendered(call, utterances, cwd);
    return page(call, text, latestLine);
  }
  const messages = utterances.map(({ tools, ...said }) =>
    tools.length > 0 ? { ...said, tool_calls: tools.map(dataOf) } : said,
  );
  return show(call, { conversation_id: id ?? null, messages }, "");
}

function dataOf({ name, input, outcome }: ToolUse): object {
  const { state = "interrupted", status = null, output = "" } = outcome ?? {};
  return { name, input, outcome: state, status, output };
}

async function rendered(
  { request, options }: Call,
  utterances: Utterance[],
  cwd: string,
): Promise<{ text: string; latestLine: number }> {
  const { display } = request;
  let written = "";
  const write = (text: string): void => void (written += text);
  const screen = new Screen({ out: write, err: write, inForeground: () => false }, display, request.name);
  const live = await LiveAnswer.on(screen, options.raw ?? false, false);
  const say = (text: string): void => {
    live.push(text);
    live.flush(true);
  };
  let beforeLatest = "";
  for (const { role, text, tools, interrupted } of utterances) {
    const asks = role === "user" && isQuestion(text);
    if (asks) beforeLatest = written;
    say(asks ? text.replace(/^/gm, "> ") : text);
    for (const tool of tools.filter((one) => !isPlumbing(one, request.env, one.outcome))) {
      if (tool.name === "ExitPlanMode" && typeof tool.input.plan === "string") say(tool.input.plan);
      const style = tool.outcome?.state === "failed" ? "red" : "dim";
      for (const [index, line] of linesOf(titleOf(tool, cwd), tool.outcome, display.columns).entries())
        write(`${paint(index === 0 ? style : "dim", line, display.color && display.stdoutIsTerminal)}\n`);
    }
    if (interrupted) write(`${paint("dim", "· interrupted", display.color && display.stdoutIsTerminal)}\n`);
  }
  return { text: written, latestLine: beforeLatest.split("\n").length };
}
