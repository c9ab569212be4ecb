// What a transcript says to a person: questions, answers and tool calls.
import { chainTo, entriesOf, type Entry } from "./entries.ts";
import { type Block, type Message, messageWith, withoutBriefing, withoutElements } from "./message.ts";
import { outcomesIn, type ToolOutcome } from "./tool-outcome.ts";

export interface ToolUse {
  name: string;
  input: Record<string, unknown>;
  outcome: ToolOutcome | undefined;
}

export interface Utterance {
  role: "user" | "assistant";
  text: string;
  /** Those that claude called after it. */
  tools: ToolUse[];
  /** The user stopped the turn there, while no tool was running. */
  interrupted?: true;
}

export interface LastExchange {
  /** Those of the question, first, and of all that followed. */
  uuids: string[];
  message: Message;
  inPlanMode: boolean;
  tools: ToolUse[];
}

const CLAUDES_OWN_NOTES = /^(system-reminder|local-command-\w+|command-\w+|task-notification)$/;
/** A command that claude carries out by itself has its name first. */
const COMMAND_FOR_THE_MODEL =
  /^<command-message>.*\s*<command-name>(.*)<\/command-name>(?:\s*<command-args>([^]*)<\/command-args>)?/;
/** claude writes these in the user's name. */
const INTERRUPTION = /^\[Request interrupted by user/;
const NO_QUESTION = /^(Unknown skill: |Stop hook feedback:)/;

/** What was said, up to `last`, without claude's notes to itself. */
export function utterancesOf(transcript: string, last?: string): Utterance[] {
  return utterancesIn(threadOf(transcript, last));
}

/** From the last question on. */
export function lastExchangeOf(transcript: string, last?: string): LastExchange | undefined {
  const thread = threadOf(transcript, last);
  const start = thread.findLastIndex((entry) => entry.type === "user" && isQuestion(textOf(entry)));
  const exchange = start < 0 ? [] : thread.slice(start);
  const [question, next] = exchange;
  if (!question) return undefined;
  // What was attached to a command comes in the next entry, before the command's own text.
  const command = commandIn(question);
  const resent = next?.isMeta ? blocksOf(next).slice(0, -1) : [];
  return {
    uuids: exchange.map(({ uuid }) => uuid),
    message: command ? { text: command, literal: false, attachments: [], resent } : messageWith(blocksOf(question)),
    inPlanMode: question.permissionMode === "plan",
    tools: utterancesIn(exchange).flatMap(({ tools }) => tools),
  };
}

/** Empty for an entry in which nobody said anything. */
export function textOf(entry: Entry): string {
  const { type, message, isMeta, isCompactSummary } = entry;
  if (!message || isMeta || isCompactSummary || message.model === "<synthetic>") return "";
  const blocks = contentOf(entry).map(({ text = "" }) => text);
  const said = type === "assistant" ? blocks : blocks.map((block) => withoutElements(block, CLAUDES_OWN_NOTES));
  return commandIn(entry) ?? said.filter((block) => block.trim()).join("\n");
}

export function isQuestion(text: string): boolean {
  return text !== "" && !NO_QUESTION.test(text) && !INTERRUPTION.test(text);
}

function commandIn({ type, message }: Entry): string | undefined {
  const content = type === "user" && typeof message?.content === "string" ? message.content : "";
  const [, name, args = ""] = COMMAND_FOR_THE_MODEL.exec(content) ?? [];
  return name && `${name} ${args}`.trim();
}

function utterancesIn(thread: Entry[]): Utterance[] {
  const results = thread.flatMap((entry) =>
    entry.type === "user" ? outcomesIn(contentOf(entry), entry.toolUseResult) : [],
  );
  const outcomes = new Map(results.map((outcome) => [outcome.id, outcome]));
  const utterances: Utterance[] = [];
  for (const entry of thread) {
    const { attachment: steering } = entry;
    const text = textOf(steering ? { ...entry, message: { content: steering.prompt } } : entry);
    if (text && !(entry.type === "user" && INTERRUPTION.test(text)))
      utterances.push({ role: entry.type === "assistant" ? "assistant" : "user", text, tools: [] });
    const last = utterances.at(-1);
    // Where a tool was stopped, its own outcome says so.
    if (last && entry.type === "user" && INTERRUPTION.test(text) && !text.endsWith("for tool use]"))
      last.interrupted = true;
    for (const { type, id = "", name, input = {} } of contentOf(entry))
      if (type === "tool_use" && name) utterances.at(-1)?.tools.push({ name, input, outcome: outcomes.get(id) });
  }
  return utterances;
}

/** The chain to `last`. Of tools that ran at once, all but one lie on twigs beside it, and those are put in. */
function threadOf(transcript: string, last: string | undefined): Entry[] {
  const entries = entriesOf(transcript);
  const all = [...entries.values()];
  const chain = chainTo(entries, last ?? all.findLast(({ message }) => message)?.uuid, true);
  const twigs = new Map<Entry, Entry[]>(chain.map((link) => [link, []]));
  const roots = new Map(chain.map((link) => [link.uuid, link]));
  for (const entry of all) {
    const parent = entries.get(entry.parentUuid ?? "");
    const root = parent && roots.get(parent.uuid);
    const isTool = contentOf(entry)[0]?.type.startsWith("tool_");
    if (!root || roots.has(entry.uuid) || !isTool || contentOf(parent)[0]?.type !== "tool_use") continue;
    roots.set(entry.uuid, root);
    twigs.get(root)?.push(entry);
  }
  return [...twigs].flat(2);
}

function contentOf({ message }: Entry): Exclude<NonNullable<Entry["message"]>["content"], string> {
  return typeof message?.content === "string" ? [{ type: "text", text: message.content }] : (message?.content ?? []);
}

function blocksOf(entry: Entry): Block[] {
  const blocks = contentOf(entry).flatMap(({ type, text = "", source }): Block[] => {
    if (type === "image" || type === "document") return [{ type, source } as Block];
    return type === "text" ? [{ type, text }] : [];
  });
  return withoutBriefing(blocks);
}
