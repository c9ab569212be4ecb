import { usageError } from "../../system/failure.ts";
import { onLines, parseJson } from "../../system/lines.ts";
import { toEvent } from "../events.ts";
import { argumentsFor, argumentsInPlaceOfRequests, type Launch } from "../launch.ts";
import { plainPrompt } from "../message.ts";
import { ClaudeProcess } from "../process.ts";
import { READING_TOOLS } from "../reading.ts";
import type { Engine, EngineSetup } from "./engine.ts";

/** One question as plain text on stdin, for a claude that refuses streaming input. */
export function plainEngine({ launch, resume, onEvent, onEnd }: EngineSetup): Engine {
  let claude: ClaudeProcess | undefined;
  return {
    get process() {
      return claude;
    },
    asksApproval: false,
    ready: Promise.resolve(),
    send(message) {
      const prompt = plainPrompt(message);
      if (prompt === undefined) throw usageError("this claude takes no images or PDFs on stdin; run `claude update`");
      const appended = launch.appendedPrompt ? [`--append-system-prompt=${launch.appendedPrompt}`] : [];
      const denied = toolsThatWouldAsk(launch);
      // Only in this output format do newer releases tell a resumed question's own cost from the running total.
      claude = new ClaudeProcess(launch, [
        "-p",
        "--output-format",
        "stream-json",
        "--verbose",
        ...appended,
        ...argumentsFor(launch, resume),
        ...argumentsInPlaceOfRequests(launch),
        ...(launch.maxCost ? [`--max-budget-usd=${launch.maxCost}`] : []),
        ...(denied.length > 0 ? [`--disallowedTools=${denied.join(",")}`] : []),
      ]);
      claude.child.stdin.end(prompt);
      onLines(claude.child.stdout, (line) => {
        const event = toEvent(parseJson(line));
        if (event) onEvent(event);
      });
      void claude.ended.then(onEnd);
    },
    interrupt: () => void claude?.stop(),
    request: () => Promise.resolve(undefined),
  };
}

/** What our hook would ask the user about. This claude has no hook and cannot ask, so these are denied. */
function toolsThatWouldAsk({ guardedCommands = [], hasDefaultTools, exposure, project, granted }: Launch): string[] {
  const readsNothing = hasDefaultTools && exposure?.holdsData && !project?.() && !granted;
  return [...guardedCommands.map((command) => `Bash(${command}:*)`), ...(readsNothing ? READING_TOOLS : [])];
}
