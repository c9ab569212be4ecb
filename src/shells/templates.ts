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
