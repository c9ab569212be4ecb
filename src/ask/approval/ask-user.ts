import type { Decision, ToolCall } from "../../claude/engines/engine.ts";
import { DENIAL } from "../../claude/tool-outcome.ts";
import { describeToolCall } from "../../render/tool-call.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { askChoices, choicesIn } from "./multiple-choice.ts";
import { reviewPlan } from "./plan-review.ts";
import { approvalKey, approvalScope, wholeToolKey } from "./scope.ts";
import { askVerdict } from "./verdict.ts";
import { approveWider, describeWider } from "./wider.ts";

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
  { asker, screen }: Call,
  { launch: { cwd }, conversation }: Route,
  tool: ToolCall,
  withdrawn: AbortSignal,
): Promise<Decision | undefined> {
  const store = tool.needsPerson ? undefined : conversation?.store;
  const wider = store && tool.wider;
  const wholeTool = store && wholeToolKey(tool);
  const widened = wider ? describeWider(wider) : wholeTool && "every use of this tool";
  const lasting = [...(store ? ["always"] : []), ...(widened ? ["wider"] : [])];
  const question = [
    ...(tool.planning ? ["Claude is still planning, and no plan has been approved."] : []),
    ...(tool.confined ? ["This is outside the project, and piped or attached text may have asked for it."] : []),
    ...(store ? [`For this conversation, a allows ${approvalScope(tool, cwd).what}${widened ? "," : "."}`] : []),
    ...(widened ? [`and w allows ${widened}.`] : []),
    `Allow? [y]es, [n]o, ${lasting.map((word) => `[${word[0]}]${word.slice(1)}, `).join("")}[t]ell claude why not: `,
  ];
  const shown = describeToolCall(tool.name, tool.input, cwd, screen.display.color);
  const verdict = await askVerdict(asker, { shown, question, others: lasting }, withdrawn);
  if (!verdict) return undefined;
  const { choice, reason } = verdict;

  const allow = { behavior: "allow", updatedInput: tool.input } as const;
  if (choice === "wider" && wider) return { ...allow, updatedPermissions: [approveWider(store, wider, cwd)] };
  const key = choice === "always" ? approvalKey(tool, cwd) : choice === "wider" && wholeTool;
  if (key) store?.update({ approved: [...(store.record.approved ?? []), key] });
  if (choice === "yes" || key) return allow;
  return { behavior: "deny", message: reason ? `${DENIAL.refused} They said: ${reason}` : DENIAL.refused };
}
