// With a request for approval, claude suggests what else the user might allow.
import * as z from "zod/mini";
import { maybe } from "./events.ts";

const suggestions = z.array(
  z.object({
    type: z.string(),
    behavior: maybe(z.string()),
    mode: maybe(z.string()),
    rules: maybe(z.array(z.object({ toolName: z.string(), ruleContent: maybe(z.string()) }))),
  }),
);

export interface Rule {
  toolName: string;
  ruleContent?: string;
}

/** Rules, or all edits in claude's directory. */
export type Widening = Rule[] | "edits";

export const EDITING_TOOLS = ["Edit", "Write", "NotebookEdit"];

/** Undefined unless it goes beyond the call itself. */
export function wideningFor(tool: string, suggested: unknown): Widening | undefined {
  const all = suggestions.safeParse(suggested).data ?? [];
  const rules = all.flatMap(({ type, behavior, rules = [] }) =>
    type === "addRules" && behavior === "allow" ? rules : [],
  );
  if (rules.every(keepsItsMeaning) && rules.some(({ ruleContent }) => ruleContent?.endsWith("*"))) return rules;
  const elsewhere = all.some(({ type }) => type === "addDirectories");
  const edits = EDITING_TOOLS.includes(tool) && all.some(({ mode }) => mode === "acceptEdits");
  return edits && !elsewhere ? "edits" : undefined;
}

/** The next claude gets it in a list, where a parenthesis could end it early, and perhaps in another directory. */
function keepsItsMeaning({ toolName, ruleContent = "" }: Rule): boolean {
  return /^[^()\\\n]+$/.test(ruleContent) && (toolName === "Bash" || /^[/~]\//.test(ruleContent));
}

export function spelled({ toolName, ruleContent }: Rule): string {
  return `${toolName}(${ruleContent})`;
}

/** For this process only: where claude suggests keeping a rule, it would write the project's settings. */
export function allowing(rules: Rule[]): PermissionUpdate {
  return { type: "addRules", rules, behavior: "allow", destination: "session" };
}

export function entering(mode: string): PermissionUpdate {
  return { type: "setMode", mode, destination: "session" };
}

export type PermissionUpdate = { destination: "session" } & (
  { type: "addRules"; rules: Rule[]; behavior: "allow" } | { type: "setMode"; mode: string }
);
