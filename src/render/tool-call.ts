import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { structuredPatch } from "diff";
import { realPathOf } from "../system/files.ts";
import { paint } from "./ansi.ts";
import { toolName } from "./prose.ts";
import { visible } from "./sanitize.ts";

type Input = Record<string, unknown>;

const LARGEST_DIFFED_BYTES = 1024 * 1024;

/** Exactly what a tool would do, in full: whatever is left out could be the part that matters. */
export function describeToolCall(name: string, input: Input, cwd: string, color: boolean): string {
  const { command, file_path: file, old_string: before, new_string: after, content, ...rest } = input;
  const heading = (text: string): string => paint("bold", `Claude wants to ${oneLine(text)}`, color);
  if (name === "Bash" && typeof command === "string") {
    // The description is the model's own claim about the command, and no evidence.
    return [heading("run this command (Bash):"), indent(command), ...fields({ ...rest, description: undefined })].join(
      "\n",
    );
  }
  const isEdit = name === "Edit" && typeof before === "string" && typeof after === "string";
  if (typeof file === "string" && (isEdit || (name === "Write" && typeof content === "string"))) {
    const path = resolve(cwd, file);
    const current = readCurrent(path);
    const [from, to] = isEdit
      ? edited(current, before, after, rest.replace_all === true)
      : [current ?? "", content as string];
    const verb = isEdit ? "edit" : current === undefined ? "write" : "overwrite";
    const target = realPathOf(path) ?? path;
    return [
      heading(`${verb} ${path}${target === path ? "" : `, which is a link to ${target}`} (${name}):`),
      ...diffLines(from, to, color),
      ...fields({ ...rest, replace_all: rest.replace_all || undefined }),
    ].join("\n");
  }
  return [heading(`use ${toolName(name)}:`), ...fields(input)].join("\n");
}

function edited(current: string | undefined, before: string, after: string, everywhere: boolean): [string, string] {
  if (!before || !current?.includes(before)) return [before, after];
  return [current, everywhere ? current.replaceAll(before, () => after) : current.replace(before, () => after)];
}

function diffLines(from: string, to: string, color: boolean): string[] {
  const whole = (sign: string, text: string): string[] => text.split("\n").map((line) => sign + line);
  const hunks = structuredPatch("", "", from, to, "", "", { context: 2, timeout: 500 })?.hunks;
  const lines = hunks?.flatMap((hunk) => [`@@ line ${hunk.oldStart} @@`, ...hunk.lines]) ?? [
    ...whole("-", from),
    ...whole("+", to),
  ];
  return lines.map((line) => {
    const style = line.startsWith("+") ? "green" : line.startsWith("-") ? "red" : "dim";
    return `  ${paint(style, compact(line), color)}`;
  });
}

function readCurrent(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LARGEST_DIFFED_BYTES
      ? readFileSync(path, "utf8")
      : "(its present content)\n";
  } catch {
    return undefined;
  }
}

function fields(input: Input): string[] {
  return Object.entries(input)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => indent(`${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`));
}

function indent(text: string): string {
  return compact(text).replace(/^/gm, "  ");
}

/** A long run of blanks could push one end of a command out of sight. */
function compact(text: string): string {
  return visible(text)
    .replace(/[ \t]{41,}|\t{11,}/g, (run) => ` ⟨${run.length} ${run.includes("\t") ? "blanks" : "spaces"}⟩ `)
    .replace(/\n(?:[ \t]*\n){3,}/g, (run) => `\n⟨${run.split("\n").length - 2} empty lines⟩\n`);
}

function oneLine(text: string): string {
  return visible(text).replaceAll("\n", "\\n");
}
