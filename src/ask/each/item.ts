import type { Attachment, Message } from "../../claude/message.ts";
import { takeFile } from "../../input/files.ts";
import { Intake } from "../../input/intake.ts";
import { Failure, messageOf } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { folderOf, questionOf } from "../question/gather.ts";

/** The files of `-f {}`. An item is a name and never a glob, and what is wrong with its file fails that item alone. */
export async function filesOf(call: Call, item: string, templates: string[]): Promise<Attachment[]> {
  const { request, screen, signal } = call;
  const intake = new Intake(folderOf(call), (message) => screen.notice(message));
  const names = templates.map((template) => template.replaceAll("{}", () => item));
  try {
    return await intake.collect(async () => {
      for (const name of names) await takeFile(name, { cwd: request.cwd, env: request.env, signal }, intake);
    });
  } catch (error) {
    throw new Failure(messageOf(error));
  }
}

/** Put in for {}, an item makes the whole question literal, since claude cannot tell which part was ours. */
export function messageFor(call: Call, item: string, shared: Attachment[], own: Attachment[]): Message {
  const { text, literal } = questionOf(call);
  const attachments = [...shared, ...own];
  if (text.includes("{}")) return { text: text.replaceAll("{}", () => item), literal: true, attachments };
  if (own.length > 0) return { text, literal, attachments };
  if (!text) return { text: item, literal: true, attachments };
  return { text, literal, attachments: [...attachments, { kind: "text", text: item }] };
}
