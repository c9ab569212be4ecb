import type { Decision, ToolCall } from "../../claude/engines/engine.ts";
import { DENIAL } from "../../claude/tool-outcome.ts";
import { entering, type PermissionUpdate } from "../../claude/widening.ts";
import { paint } from "../../render/ansi.ts";
import { MarkdownStream } from "../../render/markdown/stream.ts";
import { harmless } from "../../render/sanitize.ts";
import type { Call } from "../call/call.ts";
import { modeIn, type Route } from "../call/route.ts";
import { askVerdict } from "./verdict.ts";
import { approveWider, describeWider } from "./wider.ts";

/** When claude asks to leave plan mode. Undefined when nobody could be asked. */
export async function reviewPlan(
  call: Call,
  route: Route,
  { input, plan: text = "" }: ToolCall,
  withdrawn: AbortSignal,
): Promise<Decision | undefined> {
  const store = route.conversation?.store;
  const question = [
    ...(store ? [`  w  go ahead, and allow ${describeWider("edits")}`] : []),
    `Go ahead? [y]es, [n]o, ${store ? "[w]ider, " : ""}[t]ell claude what to change: `,
  ];
  const shown = `${paint("bold", "Claude's plan:", call.screen.display.color)}\n\n${rendered(call, text)}\n`;
  const verdict = await askVerdict(call, { shown, question, others: store ? ["wider"] : [] }, withdrawn);
  if (!verdict) return undefined;
  const { choice, reason: changes } = verdict;

  if (choice === "yes" || choice === "wider") {
    if (store) endStandingPlanMode(call, route);
    const update = choice === "wider" && store ? approveWider(store, "edits", route.launch.cwd) : leaving(call, route);
    return { behavior: "allow", updatedInput: input, updatedPermissions: [update] };
  }
  return changes
    ? { behavior: "deny", message: `${DENIAL.planRejected} Change it as they said, and present it again: ${changes}` }
    : { behavior: "deny", message: DENIAL.planRejected, interrupt: true };
}

/** A plan that was asked for is the answer. If planning was claude's own idea, it goes back to the user's mode. */
export function withoutReviewer(call: Call, route: Route, input: ToolCall["input"]): Decision {
  return (route.launch.mode ?? route.launch.claudesMode) === "plan"
    ? { behavior: "deny", message: DENIAL.planNoted, interrupt: true }
    : { behavior: "allow", updatedInput: input, updatedPermissions: [leaving(call, route)] };
}

function rendered({ screen: { display }, options }: Call, text: string): string {
  if (display.dumb || options.raw) return harmless(text).trim();
  const markdown = new MarkdownStream(display);
  return (markdown.push(text) + markdown.end()).trimEnd();
}

/** As in claude itself, an approved plan ends plan mode, or the next question would plan it all again. */
function endStandingPlanMode({ session, screen }: Call, { launch }: Route): void {
  if ((session.state.mode ?? launch.claudesMode) !== "plan") return;
  session.update({ mode: "default" });
  screen.notice("the mode is now default");
}

/** By itself claude would go back to the mode that it last had, which the user may have changed since. */
function leaving({ session }: Call, { launch, conversation }: Route): PermissionUpdate {
  const mode = modeIn(launch.cwd, session.state.mode, conversation?.store.record) ?? launch.claudesMode ?? "default";
  return entering(mode === "plan" ? "default" : mode);
}
