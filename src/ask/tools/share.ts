// What the setting `context` lets claude read of the user's shell, and the approval for the rest.
import { OWN_PREFIX, type ToolReply } from "../../claude/own-server.ts";
import { DENIAL } from "../../claude/tool-outcome.ts";
import { paint } from "../../render/ansi.ts";
import { lineOf } from "../../render/prose.ts";
import { harmless } from "../../render/sanitize.ts";
import type { ContextMode } from "../../settings/definitions.ts";
import { Failure } from "../../system/failure.ts";
import { wholeToolKey } from "../approval/scope.ts";
import { askVerdict, lastingKey, refusalWith } from "../approval/verdict.ts";
import { earlierConsent } from "../context/consent.ts";
import { reachesShell } from "../call/reach.ts";
import type { ToolUse } from "./use.ts";

/** What a tool would give claude. */
export interface Finding extends Omit<ToolReply, "isError"> {
  /** Completes "Read …". */
  what: string;
  /** It tells of no command but those that failed. */
  isAboutFailure: boolean;
  /** Why the user should not take the line for a success. */
  lack?: string;
}

/** One approval covers all three tools that read, since a question mostly needs two of them. */
const ALWAYS = wholeToolKey({ name: OWN_PREFIX, input: {} }) ?? "";

export async function share(use: ToolUse, find: () => Promise<Finding>): Promise<ToolReply> {
  const { call, route } = use;
  if (!reachesShell(call, route))
    throw new Failure("only a question that the user waits for at their own prompt may read their shell");
  const mode = await modeOf(use);
  if (mode === "never") throw new Failure('the setting context is "never", so the shell gives nothing unasked');

  const finding = await find();
  const { what, lack, text, holdsData } = finding;
  const isApproved = route.conversation?.store.record.approved?.includes(ALWAYS);
  const isFree = mode === "always" || (mode === "failed" && finding.isAboutFailure);
  const denial = isFree || isApproved ? undefined : await askToShare(use, finding);
  const { screen } = call;
  if (denial) screen.remark(lineOf(`Read ${what}`, "denied", screen.display.columns));
  else screen.remark(`· Read ${what}${lack ? `, but ${lack}` : ""}`);
  return denial ? { text: denial, isError: true } : { text, holdsData };
}

async function modeOf({ call, route: { context } }: ToolUse): Promise<ContextMode> {
  const agreed = context === "ask" ? await earlierConsent(call) : undefined;
  return agreed === undefined ? context : agreed ? "failed" : "never";
}

/** Shows what would be sent. Returns what claude is told in its place, if the user does not allow it. */
async function askToShare({ call, route, display, withdrawn }: ToolUse, finding: Finding): Promise<string | undefined> {
  const { color } = call.screen.display;
  const lines = harmless(finding.text).split("\n");
  const review = {
    shown: [
      paint("bold", `Claude wants to read ${finding.what}. It would get this:`, color),
      ...lines.map((line) => paint("dim", `  ${line}`, color)),
    ].join("\n"),
    question: [
      lastingKey("a", "it to read your commands, output and aliases"),
      "Allow? [y]es, [n]o, [a]lways, [t]ell claude why not: ",
    ],
    others: ["always"],
  };
  const verdict = await display.whileAsking(() => askVerdict(call, review, withdrawn));
  if (!verdict) return DENIAL.unattended;
  const { choice, reason } = verdict;
  const store = route.conversation?.store;
  if (choice === "always") store?.update({ approved: [...(store.record.approved ?? []), ALWAYS] });
  return choice === "yes" || choice === "always" ? undefined : refusalWith(reason);
}
