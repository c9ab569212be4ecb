import { createHash } from "node:crypto";
import { FRAME } from "../protocol/frames.ts";
import { LINE_FIELDS_KEPT } from "../protocol/entered-lines.ts";
import { SECRET_NAME_PARTS, SNIPPET_VERSION } from "../protocol/shell-request.ts";
import { FLAG_FILES } from "../runtime/directory.ts";
import { SETTING_VARIABLES } from "../settings/definitions.ts";
import { SHELLS } from "./table.ts";
import { renderTemplate } from "./templates.ts";

/**
 * The snippets and the parts that they load, by their names in shell/. The edition is a hash of them all, by which a
 * snippet that has been saved or loaded tells that the package has changed.
 */
export function generateSnippets(): Record<string, string> {
  const edition = createHash("sha256")
    .update(JSON.stringify(renderAll("")))
    .digest("hex")
    .slice(0, 16);
  return { ...renderAll(edition), edition: `${edition}\n` };
}

function renderAll(edition: string): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [shell, definition] of Object.entries(SHELLS)) {
    const { ownHome, dialect, parts } = definition;
    const view = {
      ...definition,
      shell,
      edition,
      version: SNIPPET_VERSION,
      // `init` replaces this line. It stands for a file that is sourced where it lies, unless another snippet does that.
      location: dialect.unlessFromPackage(dialect.firstLine(ownHome, '""', "ask", "1")),
      variables: [...SETTING_VARIABLES, "TERM", "NO_COLOR"].map((name) => ({ name })),
      secretNameParts: SECRET_NAME_PARTS,
      secretNames: SECRET_NAME_PARTS.join("|"),
      lineFieldsKept: LINE_FIELDS_KEPT,
      frame: FRAME,
      flagFile: FLAG_FILES,
      evaluated: () => evaluated,
    };
    for (const part of parts) files[`${part}.${shell}`] = renderTemplate(`${shell}/${part}`, view);
    files[`cc-shell.${shell}`] = renderTemplate(`${shell}/snippet`, view);
  }
  return files;
}

/** Code that is parsed only when it is reached, under the options that are set by then. */
function evaluated(template: string, render: (template: string) => string): string {
  const code = render(template);
  if (code.includes("'")) throw new Error("this part of the snippet stands between single quotes, and must have none");
  return `\\builtin eval '\n${code}'\n`;
}
