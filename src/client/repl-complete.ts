// What Tab does in the REPL. It needs the table of commands, so it is loaded at the first Tab.
import { existsSync } from "node:fs";
import { realDirectoryOf } from "../ask/call/choices.ts";
import { COMMANDS } from "../ask/commands/table.ts";
import { type OptionDefinition, OPTIONS } from "../ask/options/table.ts";
import { Catalog } from "../conversation/catalog.ts";
import type { Request } from "../protocol/request.ts";
import { MODEL_ALIASES } from "../settings/model-aliases.ts";
import { ownCommands } from "../settings/own-commands.ts";
import { expandPath, stateDirectory } from "../settings/paths.ts";
import { roleNames } from "../settings/prompts.ts";
import { namesIn, stampOf } from "../system/files.ts";

export interface Completion {
  /** Replaces the text before the cursor. */
  text: string;
  /** What matches, for a list. */
  choices: string[];
}

type Place = Pick<Request, "cwd" | "env">;
type Values = OptionDefinition["complete"] | readonly string[];

/** Completes the end of `text`, as far as the matches agree. */
export function complete(text: string, place: Place): Completion {
  const mention = /(?<=^|\s)@(?:"([^"\n]*)|([^\s"]*))$/.exec(text);
  if (mention) return completeMention(text.slice(0, mention.index), mention[1], mention[2], place);
  const { typed, values } = expected(text, place);
  const matches = matching(namesOf(values, typed, place), typed);
  const [only] = matches.length === 1 ? matches : [];
  const word = only && !only.endsWith("/") ? `${only} ` : (commonStart(matches) ?? typed);
  return {
    text: text.slice(0, text.length - typed.length) + word,
    choices: values === "file" ? matches.map(lastPart) : matches,
  };
}

function completeMention(lead: string, quoted: string | undefined, bare: string | undefined, place: Place): Completion {
  const typed = quoted ?? bare ?? "";
  const matches = matching(pathsBeside(typed, place), typed);
  const path = commonStart(matches) ?? typed;
  const whole = matches.length === 1 && !path.endsWith("/");
  // claude ends a bare mention at a space, and at its last ASCII letter or digit.
  const quote = quoted !== undefined || /\s/.test(path) || (whole && /\W$/.test(path)) ? '"' : "";
  return { text: `${lead}@${quote}${path}${whole ? `${quote} ` : ""}`, choices: matches.map(lastPart) };
}

/** The end of the text that is being typed, and what belongs there. */
function expected(text: string, { cwd, env }: Place): { typed: string; values: Values } {
  const [, name, rest] = /^\s*\/(\S*)(?:\s+(.*))?$/s.exec(text) ?? [];
  if (name !== undefined && rest === undefined) {
    const own = ownCommands(realDirectoryOf({ cwd }), env);
    return { typed: `/${name}`, values: [...Object.keys(COMMANDS), "exit", ...own].map((command) => `/${command}`) };
  }
  if (name === undefined || rest === undefined || !Object.hasOwn(COMMANDS, name)) return { typed: "", values: [] };

  const words = rest.split(/(?<=\s)(?!\s)/);
  const typed = /\s$/.test(rest) ? "" : (words.pop() ?? "");
  const [, long, value = ""] = /^(--[^=]+)=(.*)$/.exec(typed) ?? [];
  const option = awaitingValue(long ?? words.at(-1) ?? "");
  if (option) return { typed: long ? value : typed, values: option.choices ?? option.complete };
  if (typed.startsWith("-")) return { typed, values: Object.keys(OPTIONS).map((key) => `--${key}`) };
  while (words[0]?.startsWith("-")) words.splice(0, awaitingValue(words[0]) ? 2 : 1);
  // The argument is the rest of the entry, so a chat's name needs no quotes.
  return { typed: words.join("") + typed, values: COMMANDS[name]?.complete };
}

/** The option that this word ends in, as in `--model` or `-qm`, if the next word is its value. */
function awaitingValue(word: string): OptionDefinition | undefined {
  const [, long, letters = ""] = /^(?:--(\S+)|-(\S+))\s*$/.exec(word) ?? [];
  const takers = Object.entries<OptionDefinition>(OPTIONS).filter(([, { value }]) => value);
  const first = [...letters].findIndex((letter) => takers.some(([, { short }]) => short === letter));
  return takers.find(([name, { short }]) => (long ? name === long : first >= 0 && short === letters.slice(first)))?.[1];
}

function namesOf(values: Values, typed: string, place: Place): readonly string[] {
  if (values === "model") return MODEL_ALIASES;
  if (values === "role") return roleNames(place.env);
  if (values === "file") return pathsBeside(typed, place);
  if (values === "chat") return chatNames(place);
  return values ?? [];
}

/** Of those that have had a turn. */
function chatNames({ env }: Place): string[] {
  const all = new Catalog(stateDirectory(env)).all();
  return all.flatMap(
    ({ store, record }) => ([store.ledgerPath, store.transcriptCopy].some(stampOf) && record.name) || [],
  );
}

/** Those that start as the typed path does. A directory ends in a slash. */
function pathsBeside(typed: string, { cwd, env }: Place): string[] {
  if (typed === "~") return ["~/"];
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const start = typed.slice(folder.length);
  const directory = expandPath(folder, cwd, env);
  return namesIn(directory)
    .filter((name) => (start ? name.normalize().startsWith(start.normalize()) : !name.startsWith(".")))
    .map((name) => folder + name + (existsSync(`${directory}/${name}/`) ? "/" : ""));
}

/** A name with a control character could drive the terminal. macOS may store a name in another Unicode form. */
function matching(names: readonly string[], typed: string): string[] {
  const fits = (name: string): boolean => name.normalize().startsWith(typed.normalize()) && !/\p{Cc}/u.test(name);
  return [...new Set(names)].filter(fits).sort();
}

/** Of sorted names. */
function commonStart(names: string[]): string | undefined {
  if (names.length === 0) return undefined;
  const first = [...(names[0] ?? "")];
  const last = [...(names.at(-1) ?? "")];
  const parting = first.findIndex((character, index) => character !== last[index]);
  return first.slice(0, parting < 0 ? undefined : parting).join("");
}

function lastPart(path: string): string {
  return path.replace(/^.*\/(?=.)/, "");
}
