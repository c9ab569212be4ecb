import { randomUUID } from "node:crypto";
import { interactiveArguments, type Launch } from "../claude/launch.ts";
import { claudeHome, dropAfter, moveTranscriptTo } from "../claude/transcript.ts";
import { withChoices } from "./chosen-settings.ts";
import type { Conversation, Prompts } from "./conversation.ts";

/** Lends a conversation that has no claude to full-screen claude, which `run` starts with the arguments given. */
export async function lend(
  { store, name }: Conversation,
  launch: Launch,
  prompts: Prompts,
  run: (args: string[]) => Promise<number>,
): Promise<number> {
  const resume = store.resumePoint(launch);
  if (resume) {
    // Only -p can resume at a given message.
    if (resume.at) dropAfter(resume.transcript, resume.at);
    moveTranscriptTo(launch.cwd, claudeHome(launch.env), resume.transcript);
    store.update({ resumeAt: undefined });
  } else {
    store.setAside();
    store.update({ id: randomUUID(), name, cwd: launch.cwd, home: claudeHome(launch.env), system: prompts.standing() });
  }
  const { id = "", system } = store.record;
  try {
    return await run(
      interactiveArguments(withChoices({ ...launch, appendedPrompt: system }, store.record), id, resume !== undefined),
    );
  } finally {
    store.keepCopy(launch.env);
    store.noteUse();
  }
}
