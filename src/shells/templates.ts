import { readFileSync } from "node:fs";
import Mustache from "mustache";
import { packagePath } from "../system/package-root.ts";

/** Shell code is full of braces, and is not HTML: hence other tags, and no escaping. */
export function renderTemplate(name: string, view: object): string {
  const read = (path: string): string => readFileSync(packagePath("templates", `${path}.mustache`), "utf8");
  return Mustache.render(read(name), view, read, {
    tags: ["<%", "%>"],
    escape: String,
  });
}

/**
 * One word for any of the shells. It never has two quotes in a row, which zsh's rc_quotes would read as one, nor a
 * backslash between quotes, where fish takes it for an escape.
 */
export function quote(text: string): string {
  return text === "" ? '""' : text.replace(/(['\\])|[^'\\]+/g, (run, mark) => (mark ? `\\${run}` : `'${run}'`));
}
