import { readText } from "./files.mjs";

let snapshot;
let environmentScript;

/** What the Bash tool runs before each command. Claude works both parts out once, and keeps them. */
export function shellSetup() {
  snapshot ??= `export PATH=${quote(process.env.PATH ?? "")}`;
  environmentScript ||= readText(process.env.CLAUDE_ENV_FILE ?? "");
  return `${snapshot}\n${environmentScript}\n`;
}

const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
