import { utterancesOf } from "../../claude/dialogue.ts";
import { commandOfBlock } from "../../proposal/reply.ts";
import { runnable } from "../../proposal/runnable.ts";
import type { Outcome } from "../../protocol/request.ts";
import { type CodeBlock, codeBlocks } from "../../render/code-blocks.ts";
import { harmless } from "../../render/sanitize.ts";
import { usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { warnOfDanger } from "../handover/warning.ts";
import type { LastAnswer } from "../session/recent.ts";
import { confirm, show } from "./show.ts";

interface Answer {
  text: string;
  blocks: CodeBlock[];
}

export function code(call: Call, number: string): Outcome {
  const { language, code } = blockNumbered(lastAnswer(call), number);
  return show(call, { language, text: code }, code);
}

export async function copy(call: Call, number: string): Promise<Outcome> {
  const { request, asker, signal } = call;
  const answer = lastAnswer(call);
  const whole = !number && answer.blocks.length === 0;
  // It is going to be pasted, perhaps into a terminal.
  const text = harmless(whole ? answer.text : blockNumbered(answer, number).code);
  const { stderrIsTerminal, stdoutIsTerminal } = request.display;
  const toTerminal = stderrIsTerminal ? asker.err.bind(asker) : stdoutIsTerminal ? asker.out.bind(asker) : undefined;
  const { copyText } = await import("../../system/clipboard.ts");
  const how = await copyText(text, request.env.variables, toTerminal, signal);
  const what = whole ? "the answer" : answer.blocks.length > 1 ? `block ${number || 1}` : "the block";
  return confirm(call, { text }, `copied ${what} ${how}`);
}

export function use(call: Call, number: string): Outcome {
  const { request, options, screen } = call;
  const text = commandOfBlock(blockNumbered(lastAnswer(call), number));
  const command = runnable(text, request.shell);
  if (!command.trim()) throw usageError("that block has no command");
  const offered = !options.json && (request.editable || request.recallable);
  if (!offered || !request.editable) show(call, { text }, text);
  warnOfDanger(call, text);
  if (offered && !request.editable) screen.notice("Up puts this on the command line");
  return { status: 0, command: offered ? command : undefined };
}

/** A new helper, a resumed conversation and a named chat have it only in the transcript. */
function lastAnswer({ session, request, options }: Call): Answer {
  const { store } = session.conversation(request.env, options.chat);
  const inTranscript = (): LastAnswer | undefined =>
    utterancesOf(store.transcript(request.env), store.record.resumeAt).findLast(({ role }) => role === "assistant");
  const { answer: known } = session.recent;
  const answer = (known && [undefined, known.chat].includes(options.chat) ? known : undefined) ?? inTranscript();
  if (!answer) throw usageError("there is no answer yet in this conversation");
  return { text: answer.text, blocks: answer.blocks ?? codeBlocks(answer.text) };
}

function blockNumbered({ blocks }: Answer, number: string): CodeBlock {
  if (blocks.length === 0) throw usageError("the last answer has no code block; /copy takes the whole of it");
  const block = /^\d*$/.test(number) ? blocks[Number(number || 1) - 1] : undefined;
  if (block) return block;
  const choice = blocks.length === 1 ? "only block 1" : `blocks 1 to ${blocks.length}`;
  throw usageError(`there is no block ${number}; the last answer has ${choice}`);
}
