import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { percentOf } from "../claude/context-meter.ts";
import { FLAG_FILES } from "../runtime/directory.ts";
import { PRIVATE_FILE } from "../system/files.ts";
import type { ShellSession } from "./session/shell-session.ts";

const published = new WeakMap<ShellSession, string>();

/** Writes the line that the shell reads into $CC_STATUS, such as "sonnet 12% $0.31 accept-edits". */
export function publishStatus(session: ShellSession): void {
  const { choices, hasPrompt, setup } = session;
  if (!choices || !hasPrompt || !setup.directory) return;
  try {
    const pointer = session.state.conversation;
    const conversation = pointer && session.open(pointer.directory, pointer.name);
    const cost = conversation?.store.totals.cost ?? 0;
    const context = conversation?.standing.context;
    // A project's settings can name the model, and a prompt must find nothing in it to expand.
    const [model, mode] = [choices.model, choices.mode].map((name) =>
      name.replace(/^.*\/|[^\w.:-]/gs, "").slice(0, 40),
    );
    const parts = [model, context && percentOf(context), cost > 0 && `$${cost.toFixed(2)}`, mode !== "default" && mode];
    const line = parts.filter(Boolean).join(" ");
    if (line !== published.get(session))
      writeFileSync(join(setup.directory, FLAG_FILES.status), `${line}\n`, { mode: PRIVATE_FILE });
    published.set(session, line);
  } catch {
    // A question has its own way to report a directory or a state file that is of no use.
  }
}
