// Chooses what claude is told with a question. This runs for each one, so it starts no program and reads few files.
import type { Note } from "../../conversation/notes.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { hasCommandLine, reachesShell } from "../call/reach.ts";
import { repositoryNote } from "./repository.ts";
import { describeSystem, platformName } from "./system.ts";
import { TEXTS } from "./texts.ts";

export function notesFor(call: Call, route: Route): Note[] {
  const { request, options } = call;
  const isLean = route.launch.leanPrompt !== undefined;
  const system = (): string =>
    TEXTS.system(request.shell, route.briefing ? describeSystem(request.env) : platformName());
  // These options need their notes whatever the setting says. A lean claude runs in another directory and knows no shell.
  const needed = {
    command: options.command && TEXTS.command,
    directory: isLean && TEXTS.directory(request.cwd),
    system: options.command && system(),
    follow: options.follow && TEXTS.follow,
    destination: options.if && TEXTS.condition,
  };
  if (options.command) return notesOf(needed);
  if (!route.briefing) {
    const notes = notesOf(needed);
    return [...revocations(route).filter(({ topic }) => !notes.some((note) => note.topic === topic)), ...notes];
  }

  const notes = notesOf({
    standing: standingNote(route, isLean),
    ...needed,
    system: system(),
    destination: destinationOf(call),
    ...(route.conversation && shellNotes(call, route)),
  });
  const repository = repositoryNote(route);
  return repository ? [...notes, repository] : notes;
}

function notesOf(texts: Record<string, string | false | undefined>): Note[] {
  return Object.entries(texts).flatMap(([topic, state]) => (state ? { topic, state } : []));
}

/** For notes that a conversation heard before they were turned off. */
function revocations({ conversation }: Route): Note[] {
  const { id, briefed = {} } = conversation?.store.record ?? {};
  return Object.keys(id ? briefed : {}).map((topic) => ({ topic, state: TEXTS.revoked }));
}

function standingNote({ claudesSettings, conversation }: Route, isLean: boolean): string {
  const style = conversation?.store.record.settings?.outputStyle ?? claudesSettings.outputStyle ?? "default";
  // The system prompt of a lean claude asks for brevity already.
  const sentences = [!isLean && style === "default" && TEXTS.brief, TEXTS.fences, !isLean && TEXTS.bash];
  return [...sentences.filter(Boolean), TEXTS.precedence].join(" ");
}

function destinationOf({ request: { display }, options }: Call): string | undefined {
  if (options.if) return TEXTS.condition;
  if (options.schema !== undefined) return undefined;
  if (options.code) return TEXTS.firstBlock;
  return display.stdoutIsTerminal && !options.json ? TEXTS.terminal(display.columns) : TEXTS.pipe;
}

function shellNotes(call: Call, route: Route): Record<string, string> {
  return {
    tools: reachesShell(call, route) && route.context !== "never" ? TEXTS.tools : TEXTS.noTools,
    commandLine: hasCommandLine(call, route) ? TEXTS.commandLine : TEXTS.noCommandLine,
  };
}
