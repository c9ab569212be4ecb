// Keeps a question's text within about half of its model's context.
import type { Attachment, Message } from "../claude/message.ts";
import type { InputFolder } from "../conversation/input-folders.ts";
import { usageError } from "../system/failure.ts";
import { CONTEXTS, roomIn } from "./limits.ts";
import { Overflow } from "./overflow.ts";
import type { Warn } from "./text.ts";

/** Its text would fill more than half of some models' context. */
export function mayOverflow(message: Message): boolean {
  return excessOf(textsOf(message), CONTEXTS.smallest) > 0;
}

/** The message with its largest texts in a file, until the rest fills no more than about half of the context. */
export async function fitted(
  message: Message,
  contextTokens: number,
  folder: InputFolder | undefined,
  warn: Warn,
): Promise<Message> {
  const texts = textsOf(message).sort((a, b) => b.bytes - a.bytes);
  let excess = excessOf(texts, contextTokens);
  const moved = new Set<Attachment>();
  for (const { one, bytes } of texts) {
    if (excess > 0) moved.add(one);
    excess -= bytes;
  }
  if (moved.size === 0) return message;
  if (!folder) throw needsTools(texts[0]?.one.name ?? "stdin");

  const overflow = new Overflow(folder, "text.txt");
  try {
    for (const one of message.attachments) {
      if (one.kind !== "text" || !moved.has(one)) continue;
      overflow.begin(one.name);
      overflow.write(one.text);
    }
  } finally {
    overflow.close();
  }
  return {
    ...message,
    attachments: [...message.attachments.filter((one) => !moved.has(one)), await overflow.standIn(warn)],
  };
}

function textsOf({ attachments }: Message): { one: Attachment; bytes: number }[] {
  return attachments.flatMap((one) =>
    one.kind === "text" && !one.tag ? { one, bytes: Buffer.byteLength(one.text) } : [],
  );
}

function excessOf(texts: { bytes: number }[], contextTokens: number): number {
  return texts.reduce((sum, { bytes }) => sum + bytes, 0) - roomIn(contextTokens);
}

export function needsTools(label: string): Error {
  return usageError(
    `with ${label}, the text would fill more than half of the model's context, and this question has no tools to search it with. Ask without --lean or --command, or send a part of it, with head or grep`,
  );
}
