import type { TurnResult } from "../../claude/turn.ts";
import { firstCodeBlock } from "../../render/code-blocks.ts";
import { harmless } from "../../render/sanitize.ts";
import { Failure } from "../../system/failure.ts";
import type { Options } from "../options/parse.ts";

/** The part of an answer that -x, --schema or --command asks for. */
export function shapeAnswer({ text, structured }: TurnResult, { code, schema }: Options): string {
  if (schema !== undefined) {
    if (structured === undefined)
      throw new Failure(`claude gave no JSON that fits the schema${text && `; it said: ${text}`}`);
    return JSON.stringify(structured);
  }
  return code ? (firstCodeBlock(text) ?? text) : commandIn(text);
}

/** Models add a fence or a sentence even when told not to. The result may land on a command line. */
function commandIn(answer: string): string {
  // Backticks inside a command are the shell's; around all of it, or set off in prose, they are Markdown's.
  const quoted =
    /^(`+)([^`]+)\1$/m.exec(answer.trim())?.[2] ??
    /^[A-Z][a-z']*(?: [A-Za-z',]+)*:?\s+`([^`\n]+)`/.exec(answer.trim())?.[1];
  const command = harmless(firstCodeBlock(answer) ?? quoted ?? answer)
    .trim()
    .replace(/^\$ /, "");
  if (!command) throw new Failure("claude proposed no command; put the request in other words");
  return command;
}
