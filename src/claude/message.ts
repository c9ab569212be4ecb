export type Attachment =
  /** Without a name or a tag, it is stdin. */
  | { kind: "text"; text: string; name?: string; tag?: "terminal" | "system-reminder" }
  | { kind: "image" | "document"; mediaType: string; base64: string; name?: string };

export interface Message {
  text: string;
  /** No slash command and no @mention in `text` counts. */
  literal: boolean;
  attachments: Attachment[];
  /** For a question that is asked again: its attachments as claude got them. */
  resent?: Block[];
  /** Our notes on the user's situation. They hold for the moment of asking, and so are never resent. */
  briefing?: string;
}

export type Block =
  | { type: "text"; text: string }
  | { type: "image" | "document"; source: { type: "base64"; media_type: string; data: string } };

export interface UserEvent {
  type: "user";
  uuid?: string;
  message: { role: "user"; content: Block[] };
}

// claude interprets the last text block alone, so text that must stay data is never the last.
const CLOSING_BLOCK: Block = { type: "text", text: "<system-reminder>End of the user's message.</system-reminder>" };

const BRIEFING_START = "<system-reminder>\nFrom cc-shell:\n";

export function isCommand({ text, literal }: Message): boolean {
  return !literal && text.startsWith("/");
}

export function withoutBriefing(blocks: Block[]): Block[] {
  return blocks.filter((block) => block.type !== "text" || !block.text.startsWith(BRIEFING_START));
}

/** The message that gives these blocks again. */
export function messageWith(blocks: Block[]): Message {
  const isText = (block: Block | undefined): block is Block & { type: "text" } => block?.type === "text";
  const resent = [...blocks];
  const literal = JSON.stringify(resent.at(-1)) === JSON.stringify(CLOSING_BLOCK);
  if (literal) resent.pop();
  const last = resent.at(-1);
  return isText(last)
    ? { text: last.text, literal, attachments: [], resent: resent.slice(0, -1) }
    : { text: "", literal, attachments: [], resent };
}

export function userEvent(message: Message, uuid?: string): UserEvent {
  const { text, literal } = message;
  const content = blocksAheadOf(message);
  if (text) content.push({ type: "text", text });
  if (!text || (literal && /^\s*\/|@/.test(text))) content.push(CLOSING_BLOCK);
  return { type: "user", uuid, message: { role: "user", content } };
}

const WORD_JOINER = "\u2060";

/** For a claude that takes no blocks: an invisible character breaks every command and mention in the data. */
export function plainPrompt(message: Message): string | undefined {
  const { text, literal } = message;
  const neutralize = (data: string): string => data.replace(/(?<!\w)@|(?<=^\s*)\//g, `${WORD_JOINER}$&`);
  // In plain text, a command counts only at the very start.
  const blocks = blocksAheadOf(isCommand(message) ? { ...message, briefing: undefined } : message);
  if (!blocks.every((block) => block.type === "text")) return undefined;
  return [...blocks.map((block) => neutralize(block.text)), literal ? neutralize(text) : text].join("\n");
}

/** The text as claude gets it. */
export function framed(attachment: Attachment): string {
  const tag = attachment.name ? "file" : (attachment.kind === "text" && attachment.tag) || "stdin";
  const name = attachment.name ? ` name=${JSON.stringify(attachment.name)}` : "";
  const body =
    attachment.kind === "text"
      ? `\n${attachment.text}${attachment.text.endsWith("\n") ? "" : "\n"}`
      : "The next block.";
  return `<${tag}${name}>${body}</${tag}>`;
}

/** The question in a message's text, if it has one beside what is attached. */
export function withoutAttachments(text: string): string {
  const start = text.search(/<(?:stdin|file|terminal)\b/);
  const last = [...text.matchAll(/<\/(?:stdin|file|terminal)>\n(?=.)/g)].at(-1);
  return start >= 0 && last && start < last.index
    ? text.slice(0, start) + text.slice(last.index + last[0].length)
    : text;
}

/**
 * The text without the elements whose names fit, and the spaces after them. One regular expression would search to the
 * end for each tag that is never closed, and piped text can have thousands.
 */
export function withoutElements(text: string, names: RegExp): string {
  const tags = [...text.matchAll(/<(\/?)([\w-]{1,60})>/g)].filter(([, , name = ""]) => names.test(name));
  const lastClosing = new Map(tags.filter(([, slash]) => slash).map(({ 2: name, index }) => [name, index]));
  let kept = "";
  let from = 0;
  let open: string | undefined;
  const rest = (end?: number): string => (from > 0 ? text.slice(from, end).trimStart() : text.slice(0, end));
  for (const { 0: tag, 1: slash, 2: name, index } of tags) {
    if (open === undefined && !slash && index < (lastClosing.get(name) ?? 0)) {
      kept += rest(index);
      open = name;
    } else if (slash && name === open) {
      from = index + tag.length;
      open = undefined;
    }
  }
  return kept + rest();
}

function blocksAheadOf({ briefing, resent = [], attachments }: Message): Block[] {
  // A path or a commit's subject must not be able to close the element.
  const text = briefing && `${BRIEFING_START}${briefing.replaceAll("</", "<\\/")}\n</system-reminder>`;
  return [...(text ? [{ type: "text", text } as const] : []), ...resent, ...attachments.flatMap(blocksOf)];
}

function blocksOf(attachment: Attachment): Block[] {
  const text: Block = { type: "text", text: framed(attachment) };
  if (attachment.kind === "text") return [text];
  const source = { type: "base64", media_type: attachment.mediaType, data: attachment.base64 } as const;
  return [text, { type: attachment.kind, source }];
}
