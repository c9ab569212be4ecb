import type { CodeBlock } from "../render/code-blocks.ts";
import { Fence } from "../render/markdown/fence.ts";
import { harmless } from "../render/sanitize.ts";
import { type IsProgram, isProse, LIST_ITEM } from "./prose.ts";
import { scan, scanLine } from "./scan.ts";

export interface Reply {
  command?: string;
  prose?: string;
}

/** Whole lines of a reply. `command` is what they would leave on the command line. */
interface Part {
  kind: "blank" | "comment" | "prose" | "block" | "command";
  source: string;
  command?: string;
  /** Prose that begins as a command does, but whose end we cannot find. */
  mayBeCode?: boolean;
}

const SHELL_LANGUAGE =
  /^(?:|(?:ba|z|k|c|tc|da|fi|pw)?sh|(?:nu|power)?shell|nu|console|terminal|(?:sh|shell|bash)-?(?:session|script))$/;
const PROMPT = /^(?:[\w.-]+@[\w.-]+:[^\s$]*)?\$ /m;
/** zsh's short loops and conditions, which have no closing word. */
const KNOWN_START = /^(?:for \w+ (?:in |\()|(?:for|if|while) [[(])/;
const WARNS_OFF = /\b(?:not|never|avoid|\w+n['’]t) (?:ever )?(?:run|use|using|try|type|execute)/i;
const ASKS_BACK = /[?？]$|^(?:which|what|where|do you|did you)\b/i;
/** Code in a sentence is mostly only mentioned. These are the words that offer it. */
const OFFER =
  /(?:^|[.,!:] )(?:(?:you (?:can|could|should) )?(?:just |simply )?(?:use|run|try|execute)(?: this| running| using| the command)?:?|(?:here|the command|command)\b[\w '’]{0,40}(?::| is)) `([^`\n]+)`/im;

/** Splits a reply into a command and the prose around it, which models add even when told not to. */
export function readReply(reply: string, isProgram: IsProgram): Reply {
  const parts = partsOf(harmless(reply).trim(), isProgram);
  const offered = inBlock(parts) ?? onOwnLines(parts, isProgram);
  const rest = offered ? parts.toSpliced(offered.from, offered.count) : parts;
  const command = (offered?.command ?? inSentence(parts, isProgram))?.trim();
  const prose = rest
    .map(({ kind, source }) => (kind === "comment" ? source.replace(/^\s*#+ ?/, "") : source))
    .join("")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  return { ...(command && { command }), ...(prose && { prose }) };
}

/** A block as it is, but of a session's transcript only what was typed. */
export function commandOfBlock({ code }: CodeBlock): string {
  const text = harmless(code);
  const [before = "", ...entries] = text.split(PROMPT);
  if (entries.length === 0 || scan(before).commands.length > 0) return text;
  return entries
    .map((entry) => (/^.*\n>(?: |\n)/.test(entry) ? entry.replace(/\n> ?/g, "\n") : entry))
    .map((entry) => entry.slice(0, scanLine(entry).end).trim())
    .filter(Boolean)
    .join("\n");
}

function partsOf(text: string, isProgram: IsProgram): Part[] {
  const parts: Part[] = [];
  for (let at = 0; at < text.length; at += parts.at(-1)!.source.length) parts.push(partAt(text, at, isProgram));
  return parts;
}

function partAt(text: string, at: number, isProgram: IsProgram): Part {
  const source = lineAt(text, at);
  const line = source.trim();
  if (!line) return { kind: "blank", source };
  if (line.startsWith("#")) return { kind: "comment", source };
  const fence = Fence.openedBy(source.trimEnd());
  if (fence) return blockAt(text, at, fence, isProgram);
  // Backticks inside a command are the shell's; around all of it they are Markdown's.
  const quoted = /^(`{1,3})([^`]+)\1$/.exec(line)?.[2];
  if (isProse(quoted ?? line.replace(/^\$ /, ""), isProgram)) return { kind: "prose", source };
  if (quoted) return { kind: "command", source, command: `${quoted.replace(/^\$ /, "")}\n` };
  const start = at + (source.startsWith("$ ") ? 2 : 0);
  const { end, isComplete } = scanLine(text, start);
  // What seems unfinished has the apostrophe or parenthesis of a sentence in it, or else syntax that we do not know.
  const startsAsCommand = KNOWN_START.test(line) || isProgram(line.split(" ", 1)[0]!);
  const kind = isComplete || (startsAsCommand && end === at + source.length) ? "command" : "prose";
  return { kind, source: text.slice(at, end), command: text.slice(start, end), mayBeCode: startsAsCommand };
}

function blockAt(text: string, start: number, fence: Fence, isProgram: IsProgram): Part {
  fence.guesses = false;
  let code = "";
  let end = start + lineAt(text, start).length;
  for (let line; (line = lineAt(text, end)); end += line.length) {
    const known = fence.read(line.replace("\n", ""));
    if (!known) break;
    code += known.map((text) => `${text}\n`).join("");
  }
  const command = commandOfBlock({ language: fence.language, code });
  const isShell = SHELL_LANGUAGE.test(fence.language) && scan(command).commands.length > 0;
  // A block without a language may as well quote a message.
  const isCommand = isShell && (fence.language !== "" || !isProse(lineAt(command.trim(), 0).trim(), isProgram));
  return { kind: "block", source: text.slice(start, end), ...(isCommand && { command }) };
}

function lineAt(text: string, at: number): string {
  return text.slice(at, text.indexOf("\n", at) + 1 || undefined);
}

/** A command, and which parts it was made of. */
type Found = { command: string; from: number; count: number } | undefined;

function inBlock(parts: Part[]): Found {
  const blocks = parts.filter(({ kind, command }) => kind === "block" && command);
  // One step of several would do half of the job.
  if (blocks.length === 0 || (blocks.length > 1 && hasList(parts))) return undefined;
  const from = parts.indexOf(blocks[0]!);
  return WARNS_OFF.test(lineBefore(parts, from)) ? undefined : { command: blocks[0]!.command!, from, count: 1 };
}

function onOwnLines(parts: Part[], isProgram: IsProgram): Found {
  let from = parts.findIndex(({ kind }) => kind === "command");
  if (from < 0) return undefined;
  const before = parts.slice(0, from);
  const lead = lineBefore(parts, from);
  const [program = "", ...others] = parts[from]!.command!.trim().split(/\s+/);
  if (before.some(({ kind }) => kind === "prose" || kind === "block")) {
    // Below a sentence, a line may also be the rest of it, or one of the choices that it offers.
    const isSetOff = parts[from]!.source.startsWith("`") || (lead.endsWith(":") && others.length > 0);
    if (hasList(before) || !(isSetOff || (/[:.!：。]$/.test(lead) && isProgram(program)))) return undefined;
  }
  if (WARNS_OFF.test(lead) || ASKS_BACK.test(lead)) return undefined;
  if (parts[from - 1]?.source.startsWith("#!")) from--;
  const stop = parts.findIndex(({ kind }, index) => index > from && (kind === "prose" || kind === "block"));
  // The lines above it alone would do half of the job.
  if (parts[stop]?.mayBeCode) return undefined;
  const run = parts.slice(from, stop < 0 ? undefined : stop);
  const count = run.findLastIndex(({ kind }) => kind === "command") + 1;
  const lines = run.slice(0, count).map(({ command, source }) => command ?? source);
  return { command: lines.join(""), from, count };
}

/** The sentence stays whole in the prose, since it makes no sense without its code. */
function inSentence(parts: Part[], isProgram: IsProgram): string | undefined {
  const text = parts.flatMap(({ kind, source }) => (kind === "prose" ? source : [])).join("");
  if (parts[0]?.kind !== "prose" || hasList(parts) || ASKS_BACK.test(text.trim()) || WARNS_OFF.test(text))
    return undefined;
  const code = OFFER.exec(text)?.[1]?.replace(/^\$ /, "");
  if (!code || /\bthen (?:\w+ )?`/i.test(text) || isProse(code, isProgram)) return undefined;
  // A single word may as well be a branch or a file.
  return code.includes(" ") || isProgram(code) ? code : undefined;
}

function lineBefore(parts: Part[], index: number): string {
  const part = parts.slice(0, index).findLast(({ kind }) => kind !== "blank");
  return part?.source.replace(/^#+/, "").trim() ?? "";
}

function hasList(parts: Part[]): boolean {
  return parts.some(({ kind, source }) => kind === "prose" && LIST_ITEM.test(source));
}
