import { framed } from "../../claude/message.ts";
import type { Outcome } from "../../protocol/request.ts";
import { usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { routeFor } from "../call/route.ts";
import { requireSubject } from "../context/choose.ts";
import { accountOf, describeOutput } from "../context/last-command.ts";
import { propose } from "../question/proposal.ts";
import { askQuestion } from "../submit/ask-question.ts";
import { show } from "./show.ts";

export async function last(call: Call): Promise<Outcome> {
  const { attachment, reading } = await accountOf(call, requireSubject(call.request, "/last"));
  const text = framed(attachment);
  const outcome = show(call, { text }, text);
  if ("unavailable" in reading) call.screen.notice(`no output: ${reading.unavailable}`);
  return outcome;
}

export function why(call: Call, words: string): Promise<Outcome> {
  if (call.options.each) throw usageError("--each does not go with /why");
  requireSubject(call.request, "/why");
  const question = `Explain why this command ended as it did, and what to do next.${words && `\n${words}`}`;
  return askQuestion({ ...call, words: [question], options: { ...call.options, last: true } });
}

export async function fix(outer: Call, hint: string): Promise<Outcome> {
  const subject = requireSubject(outer.request, "/fix");
  const call = { ...outer, options: { ...outer.options, command: true, chat: undefined } };
  const route = await routeFor(call.session, call.request, call.options);
  const { line, reading, withheld, remark } = await accountOf(call, subject);
  const parts = [
    `This command line ended with exit status ${subject.status}. Give the corrected command line.`,
    line,
    "text" in reading && framed({ kind: "text", tag: "terminal", text: describeOutput(reading) }),
    withheld,
    hint && `The user's hint: ${hint}`,
  ];
  if (withheld || ("text" in reading && call.request.op !== "widget")) call.screen.remark(remark);
  return propose(call, route, { text: parts.filter(Boolean).join("\n\n"), literal: true, attachments: [] }, line);
}
