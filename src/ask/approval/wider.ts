import { allowing, entering, type PermissionUpdate, spelled, type Widening } from "../../claude/widening.ts";
import type { Store } from "../../conversation/store.ts";
import { visible } from "../../render/sanitize.ts";

export function describeWider(wider: Widening): string {
  // In that mode claude also runs commands such as mkdir, mv and rm on what is in its directory.
  if (wider === "edits") return "all edits in this directory, moving and removing files too";
  return visible(
    wider.map((rule) => (rule.toolName === "Bash" ? `\`${rule.ruleContent}\`` : spelled(rule))).join(", "),
  );
}

/** Records it for the conversation's later claudes, and returns what tells the running one. */
export function approveWider(store: Store, wider: Widening, cwd: string): PermissionUpdate {
  const { approvedRules = [], editsApprovedIn = [] } = store.record;
  if (wider === "edits") store.update({ editsApprovedIn: [...new Set([...editsApprovedIn, cwd])] });
  else store.update({ approvedRules: [...new Set([...approvedRules, ...wider.map(spelled)])] });
  return wider === "edits" ? entering("acceptEdits") : allowing(wider);
}
