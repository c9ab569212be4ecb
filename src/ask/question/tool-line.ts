import { stripVTControlCharacters } from "node:util";
import type { ToolCall } from "../../claude/engines/engine.ts";
import { isPlanFile } from "../../claude/modes.ts";
import type { ToolOutcome } from "../../claude/tool-outcome.ts";
import { EDITING_TOOLS } from "../../claude/widening.ts";
import type { Environment } from "../../protocol/environment.ts";
import { clip } from "../../render/ansi.ts";
import { lineOf, pathFrom, toolName } from "../../render/prose.ts";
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
const PLUMBING = ["ToolSearch", "WaitForMcpServers"];
const LAST_LINES = 5;

/** Such as "Read src/main.ts". */
export function titleOf({ name, input }: ToolCall, cwd: string): string {
  if (Object.hasOwn(PLAIN_NAMES, name)) return PLAIN_NAMES[name] ?? name;
  const own = ownToolNamed(name);
  if (own) return visible(own.title(input));
  const subject = SUBJECTS.map((key) => input[key]).find((value) => typeof value === "string");
  const shown = subject && subject === input.file_path ? pathFrom(cwd, subject) : subject;
  return visible(`${toolName(name)} ${shown ?? ""}`.trim());
}

/** That claude loads a tool, waits for one or writes its plan down is no news to the user, unless it fails. */
export function isPlumbing(
  { name, input: { file_path: file } }: ToolCall,
  env: Environment,
  outcome?: ToolOutcome,
): boolean {
  const writesPlan = EDITING_TOOLS.includes(name) && typeof file === "string" && isPlanFile(file, env);
  return (PLUMBING.includes(name) || writesPlan) && outcome?.state !== "failed";
}

/** A progress bar redraws its line after each carriage return. */
export function lastLinesOf(output: string): string[] {
  return stripVTControlCharacters(output)
    .split(/[\r\n]/)
    .filter((line) => line.trim())
    .slice(-LAST_LINES);
}

/** A call's line, and after a failure the last lines of its output. */
export function linesOf(title: string, outcome: ToolOutcome | undefined, columns: number): string[] {
  const { state = "interrupted", status, output = "", lines } = outcome ?? {};
  if (lines) return [lineOf(title, `+${lines.added} −${lines.removed}`, columns, "")];
  const line = lineOf(title, status === undefined ? ENDINGS[state] : `failed with status ${status}`, columns);
  const reason = state === "denied" && /(?:They said|present it again): (.*)/.exec(output)?.[1];
  if (state !== "failed") return reason ? [line, clip(`│ ${reason}`, columns)] : [line];
  return [line, ...lastLinesOf(output).map((one) => clip(`│ ${one}`, columns))];
}
