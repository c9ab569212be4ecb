import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { interactiveArguments, type Launch } from "../claude/launch.ts";
import { claudeHome, dropAfter } from "../claude/transcript.ts";
import { writeAtomically } from "../system/files.ts";
import { withChoices } from "./chosen-settings.ts";
import type { Conversation, Prompts } from "./conversation.ts";
import { doubtNotes } from "./notes.ts";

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
    store.update({ resumeAt: undefined });
  } else {
    store.setAside();
    store.update({ id: randomUUID(), name, cwd: launch.cwd, home: claudeHome(launch.env), system: prompts.standing() });
  }
  const { id = "", system } = store.record;
  // Other users could read an argument.
  const promptFile = system && join(store.directory, "system-prompt");
  if (promptFile) writeAtomically(promptFile, system);
  try {
    return await run(interactiveArguments(withChoices(launch, store.record), id, resume !== undefined, promptFile));
  } finally {
    if (promptFile) rmSync(promptFile, { force: true });
    // The user may have compacted or rewound it there.
    doubtNotes(store);
    store.keepCopy(launch.env);
    store.noteUse();
  }
}
