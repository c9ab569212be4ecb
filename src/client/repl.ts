import { join } from "node:path";
import * as z from "zod/mini";
import { splitOptions } from "../ask/options/parse.ts";
import { type OptionDefinition, OPTIONS } from "../ask/options/table.ts";
import type { Outcome, RanCommand, Request } from "../protocol/request.ts";
import { stateDirectory } from "../settings/paths.ts";
import { appendLines, readIfPresent, writeAtomically } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { STATE_VERSION } from "../system/state-files.ts";
import { EntryReader } from "./repl-line.ts";

const HISTORY_KEPT = 1000;
const MOST_COMMANDS_SENT = 10;
const AWAY_FROM_THE_PROMPT = { editable: false, recallable: false, returns: false, oneOff: false };
const historyLine = z.object({ entry: z.string() });

/** Each entry is a request like the one that opened the REPL, with that one's options. */
export async function runRepl(opening: Request, ask: (request: Request) => Promise<Outcome>): Promise<Outcome> {
  const path = join(stateDirectory(opening.env), "repl-history.jsonl");
  const history = loadHistory(path);
  const options = repeatedOptions(opening.args);
  const reader = new EntryReader(history, opening.display.dumb, {
    complete: async (text) => (await import("./repl-complete.ts")).complete(text, opening),
    edit: async (text) => (await import("./repl-editor.ts")).editText(text, opening.env.variables),
    name: opening.name,
  });
  let reply: string | undefined;
  let unsent: string | undefined;
  let ran: RanCommand[] = [];
  process.stderr.write("Ask away. /help lists the commands, !ls runs ls, Ctrl+C stops an answer, exit leaves.\n");

  for (;;) {
    const known = history.length;
    const typed = await reader.read(unsent);
    const entry = typed?.trim();
    unsent = undefined;
    if (entry === undefined || /^\/?(exit|quit)$/.test(entry)) return { status: 0, reply };
    if (history.length > known) save(() => appendLines(path, lineFor(history[0] ?? "")));
    if (!entry) continue;
    if (/^!./s.test(entry)) {
      const command = await (await import("./repl-run.ts")).runLine(entry.slice(1).trim(), opening);
      // As at the shell's prompt, a leading space keeps a command private.
      if (!typed?.startsWith(" ")) ran = [...ran, command].slice(-MOST_COMMANDS_SENT);
      continue;
    }
    const display = { ...opening.display, columns: process.stdout.columns || opening.display.columns };
    const args = [...options, ...argumentsOf(entry)];
    const outcome = await ask({ ...opening, ...AWAY_FROM_THE_PROMPT, args, display, repl: { ran } });
    if (outcome.tookCommands) ran = [];
    unsent = outcome.unsent;
    reply = outcome.reply ?? reply;
    process.stderr.write("\n");
  }
}

/** An entry is prose even if it starts with a dash, but to pass over --plan could let claude change files. */
export function argumentsOf(entry: string): string[] {
  const [, steering = "", rest = ""] = /^((?:(?:--plan|--continue|--effort[= ]\w+)(?:\s+|$))*)(.*)$/s.exec(entry) ?? [];
  // The space keeps the dash from starting an option.
  return [...steering.split(/\s+/).filter(Boolean), rest.startsWith("-") ? ` ${rest}` : rest];
}

/** All but --continue, which chooses the conversation once, at the opening. */
export function repeatedOptions(args: string[]): string[] {
  const table: Record<string, OptionDefinition> = OPTIONS;
  return splitOptions(args, table)
    .given.filter(({ name }) => name !== "continue")
    .flatMap(({ name, value }) => {
      if (value === undefined) return `--${name}`;
      return table[name]?.bare ? `--${name}=${value}` : [`--${name}`, value];
    });
}

/** The newest first. */
function loadHistory(path: string): string[] {
  let entries: string[] = [];
  save(() => {
    entries = (readIfPresent(path)?.split("\n") ?? []).flatMap(
      (line) => historyLine.safeParse(parseJson(line)).data?.entry ?? [],
    );
    if (entries.length > 2 * HISTORY_KEPT) writeAtomically(path, entries.slice(-HISTORY_KEPT).map(lineFor).join(""));
  });
  return entries.slice(-HISTORY_KEPT).reverse();
}

function lineFor(entry: string): string {
  return `${JSON.stringify({ version: STATE_VERSION, entry })}\n`;
}

function save(write: () => void): void {
  try {
    write();
  } catch {
    // The REPL works without a history on disk.
  }
}
