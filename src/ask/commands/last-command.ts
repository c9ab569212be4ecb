import { framed } from "../../claude/message.ts";
import type { Outcome } from "../../protocol/request.ts";
import { usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { routeFor } from "../call/route.ts";
import { requireSubject, requireSubjects } from "../context/choose.ts";
import { accountOf, accountsOf, describeOutput, quoted } from "../context/last-command.ts";
import { OPTIONS } from "../options/table.ts";
import { propose } from "../question/proposal.ts";
import { askQuestion } from "../submit/ask-question.ts";
import { show } from "./show.ts";

export async function last(call: Call, given: string): Promise<Outcome> {
  const count = given ? Number(given) : (call.options.last ?? 1);
  const { accepts, expected } = OPTIONS.last.number;
  if (!accepts(count)) throw usageError(`/last takes ${expected}`);
  const accounts = await accountsOf(call, requireSubjects(call.request, count, "/last"));
  const text = accounts.map(({ attachment }) => framed(attachment)).join("\n");
  const outcome = show(call, { text }, text);
  for (const { line, reading } of accounts) {
    if ("unavailable" in reading)
      call.screen.notice(`no output${count > 1 ? ` of ${quoted(line)}` : ""}: ${reading.unavailable}`);
  }
  return outcome;
}

export function why(call: Call, words: string): Promise<Outcome> {
  if (call.options.each) throw usageError("--each does not go with /why");
  requireSubject(call.request, "/why");
  const question = `Explain why this command ended as it did, and what to do next.${words && `\n${words}`}`;
  return askQuestion({ ...call, words: [question], options: { ...call.options, last: call.options.last ?? 1 } });
}

export async function fix(outer: Call, hint: string): Promise<Outcome> {
  const subject = requireSubject(outer.request, outer.request.op === "widget" ? "On an empty line, this key" : "/fix");
  const call = { ...outer, options: { ...outer.options, command: true, chat: undefined } };
  const route = await routeFor(call.session, call.request, call.options);
  const { line, reading, withheld, remark } = await accountOf(call, subject);
  // A command that has worked needs no correction, unless the user asks for one in words.
  const wantsNext = call.request.op === "widget" && subject.status === 0;
  const parts = [
    wantsNext
      ? "This command line succeeded. Give the command line that the user most likely wants to run next."
      : `This command line ended with exit status ${subject.status}. Give the corrected command line.`,
    line,
    "text" in reading && framed({ kind: "text", tag: "terminal", text: describeOutput(reading) }),
    withheld,
    hint && `The user's hint: ${hint}`,
  ];
  if (withheld || ("text" in reading && call.request.op !== "widget")) call.screen.remark(remark);
  const message = { text: parts.filter(Boolean).join("\n\n"), literal: true, attachments: [] };
  return propose(call, route, message, `${wantsNext ? "Give the command after" : "Correct"} this: ${line}`);
}
