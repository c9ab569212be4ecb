import { paint } from "./ansi.ts";
import { harmless } from "./sanitize.ts";

/** A patch for a terminal, in git's colours. */
export function paintPatch(patch: string, color: boolean): string {
  let inHunk = false;
  return harmless(patch).replace(/[^\n]+/g, (line) => {
    if (line.startsWith("@@") || line.startsWith("diff ")) inHunk = line.startsWith("@@");
    const style = inHunk ? STYLES[line[0] ?? ""] : "bold";
    return style ? paint(style, line, color) : line;
  });
}

const STYLES: Record<string, "green" | "red" | "dim"> = { "+": "green", "-": "red", "@": "dim", "\\": "dim" };
