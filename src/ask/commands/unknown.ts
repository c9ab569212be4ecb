import { closestMatch } from "leven";
import { hasOwnCommand } from "../../settings/own-commands.ts";
import { usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { realDirectoryOf } from "../call/choices.ts";
import { COMMANDS } from "./table.ts";

/** claude leaves these out of its list, and says by itself, with no API call, that they need its full screen. */
const FULL_SCREEN_ONLY =
  `add-dir branch btw bug chrome desktop diff exit export feedback fork hooks ide install-github-app
  keybindings login logout memory mobile permissions plugin plugins privacy-settings quit release-notes
  remote-control rewind sandbox skills statusline stickers tasks terminal-setup theme upgrade vim voice`.split(/\s+/);

/** claude sends a command that it does not know to the model, so a slip of the finger would be paid for. */
export function vetterOf({ request }: Call, name: string): (claudes: string[]) => void {
  return (claudes) => {
    // A server's prompts, and a file that was written since claude started, come into its list late.
    const mayBeNew = name.startsWith("mcp__") || hasOwnCommand(name, realDirectoryOf(request), request.env);
    if (claudes.includes(name) || FULL_SCREEN_ONLY.includes(name) || mayBeNew) return;
    if (name === "plan") throw usageError("to have claude plan first, use --plan before a question, or /mode plan");
    const reach = { maxDistance: name.length > 3 ? 2 : 1 };
    const meant = closestMatch(name.toLowerCase(), Object.keys(COMMANDS), reach) ?? closestMatch(name, claudes, reach);
    throw usageError(
      `there is no command /${name}; ${meant ? `did you mean /${meant}?` : "/help lists ours."} To ask it as a question, put -- before it`,
    );
  };
}
