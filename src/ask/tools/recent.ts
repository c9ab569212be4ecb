import type { ToolReply } from "../../claude/own-server.ts";
import { excerpt } from "../../context/excerpt.ts";
import { counted } from "../../render/prose.ts";
import { describeShell, masked } from "../context/capture.ts";
import { hasFailed, recentSubjects, type Subject } from "../context/choose.ts";
import { durationOf } from "../context/last-command.ts";
import { share } from "./share.ts";
import type { ToolUse } from "./use.ts";

const LINE_BYTES = 300;

export function recent(use: ToolUse): Promise<ToolReply> {
  const { call, tool } = use;
  const { failed_only: failedOnly } = tool.input;
  return share(use, async () => {
    const subjects = recentSubjects(call.request).filter((subject) => !failedOnly || hasFailed(subject));
    const shell = await describeShell(call);
    const noun = failedOnly ? "failed command" : "recent command";
    return {
      what: `the list of ${counted(subjects.length, noun)}`,
      text: subjects.map((subject) => rowOf(masked(subject, shell))).join("\n") || `There is no ${noun}.`,
      isAboutFailure: subjects.every(hasFailed),
    };
  });
}

function rowOf({ number, status, seconds, directory, line }: Subject): string {
  const facts = [`status ${status}`, seconds !== undefined && durationOf(seconds), directory && `in ${directory}`];
  const label = number === undefined ? "Before this question, on its line" : `Number ${number}`;
  return `${label} (${facts.filter(Boolean).join(", ")}): ${excerpt(line, LINE_BYTES).replaceAll("\n", "\n  ")}`;
}
