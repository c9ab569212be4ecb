// Claude interprets the last text block of a message: a slash command, and @path mentions.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { configDirectory } from "./transcript.mjs";

export function slashCommandIn(blocks) {
  const [, name, argument = ""] = interpretedText(blocks).match(/^\/([\w:-]+)(?:\s+(.*))?$/s) ?? [];
  return name && { name, argument };
}

/** The prompt of one of the user's own commands, if there is such a command. */
export function customCommand({ name, argument }) {
  const path = join(configDirectory, "commands", `${name}.md`);
  return isFile(path) ? readFileSync(path, "utf8").replaceAll("$ARGUMENTS", () => argument) : undefined;
}

export function commandList() {
  const folder = join(configDirectory, "commands");
  const own = (existsSync(folder) ? readdirSync(folder) : []).map((file) => ({ name: file.replace(/\.md$/, "") }));
  return [...own, { name: "compact" }, { name: "clear", aliases: ["reset", "new"] }];
}

export function mentionedFiles(blocks) {
  return [...interpretedText(blocks).matchAll(/(?<=^|\s)@(?:"([^"]+)"|(\S+)\b)/g)]
    .map(([, quoted, bare]) => (quoted ?? bare).replace(/^~(?=\/)/, homedir()))
    .filter(isFile)
    .map((path) => reminder(`Contents of ${path}:\n${readFileSync(path, "utf8")}`));
}

export const reminder = (text) => ({ type: "text", text: `<system-reminder>\n${text}\n</system-reminder>` });

const interpretedText = (blocks) => blocks.at(-1)?.text ?? "";

function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
