import { stripVTControlCharacters } from "node:util";
import type { Decision, ToolCall } from "../../claude/engines/engine.ts";
import { DENIAL } from "../../claude/tool-outcome.ts";
import { clip } from "../../render/ansi.ts";
import { describeToolCall } from "../../render/tool-call.ts";
import { quote } from "../../proposal/quote.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { handOver, obstacleTo } from "../handover/hand-over.ts";
import { askChoices, choicesIn } from "./multiple-choice.ts";
import { reviewPlan } from "./plan-review.ts";
import { approvalKey, approvalScope, wholeToolKey } from "./scope.ts";
import { askVerdict, lastingKey, refusalWith } from "./verdict.ts";
import { approveWider, describeWider } from "./wider.ts";

const LONGEST_REASON = 300;

/** Undefined when nobody could be asked. */
export function askUser(
  call: Call,
  route: Route,
  tool: ToolCall,
  withdrawn: AbortSignal,
): Promise<Decision | undefined> {
  const questions = choicesIn(tool);
  if (questions) return askChoices(call, tool, questions, withdrawn);
  return (tool.plan === undefined ? askApproval : reviewPlan)(call, route, tool, withdrawn);
}

async function askApproval(
  call: Call,
  route: Route,
  tool: ToolCall,
  withdrawn: AbortSignal,
): Promise<Decision | undefined> {
  const { screen } = call;
  const { cwd } = route.launch;
  const store = tool.needsPerson ? undefined : route.conversation?.store;
  const wider = store && tool.wider;
  const wholeTool = store && wholeToolKey(tool);
  const widened = wider ? describeWider(wider) : wholeTool && "every use of this tool";
  const lasting = [...(store ? ["always"] : []), ...(widened ? ["wider"] : [])];
  const line = lineForShell(call, route, tool);
  const others = [...lasting, ...(line ? ["shell"] : [])];
  const question = [
    ...(tool.planning ? ["Claude is still planning, and no plan has been approved."] : []),
    ...(tool.confined ? ["This is outside the project, and piped or attached text may have asked for it."] : []),
    ...(tool.reason ? [`Why claude asks: ${clip(stripVTControlCharacters(tool.reason), LONGEST_REASON)}`] : []),
    ...(store ? [lastingKey("a", approvalScope(tool, cwd).what)] : []),
    ...(widened ? [lastingKey("w", widened)] : []),
    ...(line ? ["  s  put it on your command line, to run it yourself"] : []),
    `Allow? [y]es, [n]o, ${others.map((word) => `[${word[0]}]${word.slice(1)}, `).join("")}[t]ell claude why not: `,
  ];
  const shown = describeToolCall(tool.name, tool.input, cwd, screen.display.color);
  const verdict = await askVerdict(call, { shown, question, others }, withdrawn);
  if (!verdict) return undefined;
  const { choice, reason } = verdict;
  if (choice === "shell" && line) {
    handOver(call, route, line, tool.planning);
    return { behavior: "deny", message: DENIAL.takenOver, interrupt: true };
  }

  const allow = { behavior: "allow", updatedInput: tool.input } as const;
  if (choice === "wider" && wider) return { ...allow, updatedPermissions: [approveWider(store, wider, cwd)] };
  const key = choice === "always" ? approvalKey(tool, cwd) : choice === "wider" && wholeTool;
  if (key) store?.update({ approved: [...(store.record.approved ?? []), key] });
  if (choice === "yes" || key) return allow;
  return { behavior: "deny", message: refusalWith(reason) };
}

/** The line that does in the user's shell what this call would, if it can be handed over. */
function lineForShell(call: Call, route: Route, { name, input, bashDirectory }: ToolCall): string | undefined {
  if (name !== "Bash" || typeof input.command !== "string") return undefined;
  const hasMoved = bashDirectory !== undefined && bashDirectory.normalize() !== route.launch.cwd.normalize();
  const line = hasMoved ? `cd ${quote(bashDirectory)} && ${input.command}` : input.command;
  return obstacleTo(call, route, line) ? undefined : line;
}
