import type { ToolReply } from "../../claude/own-server.ts";
import { excerpt } from "../../context/excerpt.ts";
import { Failure } from "../../system/failure.ts";
import { findProgram } from "../../system/find-program.ts";
import { describeShell } from "../context/capture.ts";
import { quoted } from "../context/last-command.ts";
import { share } from "./share.ts";
import type { ToolUse } from "./use.ts";

/** With a slash in the name, fish would load any file of that name as a function. */
const NAME = /^[^\s\p{C}/]{1,100}$/u;

export function lookup(use: ToolUse): Promise<ToolReply> {
  const { call, tool } = use;
  const name = String(tool.input.name);
  return share(use, async () => {
    if (!NAME.test(name)) throw new Failure("name takes one command name, with no space or slash");
    const { meaning, mask } = await describeShell(call, name);
    const text = meaning === undefined ? onPath(name, use) : meaning.trim() || `${name} means nothing in this shell.`;
    return { what: `what ${quoted(name)} is in this shell`, text: excerpt(mask(text)), isAboutFailure: false };
  });
}

/** For a shell that cannot be asked, as while it waits for the REPL. */
function onPath(name: string, { call: { request } }: ToolUse): string {
  const path = findProgram(name, request.env.variables.PATH, request.cwd);
  const program = path ? `On PATH, ${name} is ${path}.` : `PATH has no program ${name}.`;
  return `${program} The shell cannot be asked just now, so it may also be an alias, a function or a builtin.`;
}
