import { closestMatch } from "leven";
import { hasOwnCommand, ownCommands } from "../../settings/own-commands.ts";
import { usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { realDirectoryOf, trustsHere } from "../call/choices.ts";
import { COMMANDS } from "./table.ts";

/** claude leaves these out of its list, and says by itself, with no API call, that they need its full screen. */
const FULL_SCREEN_ONLY = `add-dir branch btw bug chrome desktop exit export feedback fork hooks ide install-github-app
  keybindings login logout memory mobile permissions plugin plugins privacy-settings quit release-notes
  remote-control sandbox skills statusline stickers tasks terminal-setup theme upgrade vim voice`.split(/\s+/);

/** claude sends a command that it does not know to the model, so a slip of the finger would be paid for. */
export async function vetterOf(call: Call, name: string, isAlone: boolean): Promise<(claudes: string[]) => void> {
  const { request } = call;
  const { env } = request;
  const cwd = realDirectoryOf(request);
  const isSkipped = !(await trustsHere(call));
  return (claudes) => {
    if (claudes.includes(name)) return;
    const has = (project?: string): boolean =>
      hasOwnCommand(name, project, env) || ownCommands(project, env).includes(name);
    if (isSkipped && has(cwd) && !has())
      throw usageError(
        `/${name} is a command of this project, which is not trusted, so nothing was sent. \`${request.name} /trust\` loads it`,
      );
    // With words after it, it may well be the start of a sentence.
    if (!isAlone || name.includes(":")) return;
    // A server's prompts, and a file that was written since claude started, come into its list late.
    const mayBeNew = name.startsWith("mcp__") || has(cwd);
    if (FULL_SCREEN_ONLY.includes(name) || mayBeNew) return;
    if (name === "plan") throw usageError("to have claude plan first, use --plan before a question, or /mode plan");
    const reach = { maxDistance: name.length > 3 ? 2 : 1 };
    const meant = closestMatch(name.toLowerCase(), Object.keys(COMMANDS), reach) ?? closestMatch(name, claudes, reach);
    throw usageError(
      `there is no command /${name}; ${meant ? `did you mean /${meant}?` : "/help lists ours."} To ask it as a question, put -- before it`,
    );
  };
}
