import { stripVTControlCharacters } from "node:util";
import type { ToolCall } from "../../claude/engines/engine.ts";
import type { ToolOutcome } from "../../claude/tool-outcome.ts";
import { clip } from "../../render/ansi.ts";
import { lineOf } from "../../render/prose.ts";
import { visible } from "../../render/sanitize.ts";
import { ownToolNamed } from "../tools/table.ts";

const SUBJECTS = ["command", "file_path", "notebook_path", "pattern", "url", "query", "description", "skill"];
const ENDINGS = {
  ok: "ok",
  background: "in the background",
  failed: "failed",
  denied: "denied",
  interrupted: "interrupted",
};
const PLAIN_NAMES: Record<string, string> = { EnterPlanMode: "Start planning", ExitPlanMode: "Carry out the plan" };
const LAST_LINES = 5;

/** Such as "Read src/main.ts". */
export function titleOf({ name, input }: ToolCall, cwd: string): string {
  if (Object.hasOwn(PLAIN_NAMES, name)) return PLAIN_NAMES[name] ?? name;
  const own = ownToolNamed(name);
  if (own) return visible(own.title(input));
  const subject = SUBJECTS.map((key) => input[key]).find((value) => typeof value === "string");
  const here = `${cwd}/`;
  const shown = subject === input.file_path && subject?.startsWith(here) ? subject.slice(here.length) : subject;
  return visible(`${name} ${shown ?? ""}`.trim());
}

/** A call's line, and after a failure the last lines of its output. */
export function linesOf(title: string, outcome: ToolOutcome | undefined, columns: number): string[] {
  const { state = "interrupted", status, output = "" } = outcome ?? {};
  const line = lineOf(title, status === undefined ? ENDINGS[state] : `failed with status ${status}`, columns);
  const reason = state === "denied" && /(?:They said|present it again): (.*)/.exec(output)?.[1];
  if (state !== "failed") return reason ? [line, clip(`│ ${reason}`, columns)] : [line];
  // A progress bar redraws its line after each carriage return.
  const printed = stripVTControlCharacters(output)
    .split(/[\r\n]/)
    .filter((one) => one.trim());
  return [line, ...printed.slice(-LAST_LINES).map((one) => clip(`│ ${one}`, columns))];
}
