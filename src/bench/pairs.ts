import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Launch } from "../claude/launch.ts";
import { claudeHome, transcriptParts } from "../claude/transcript.ts";
import { namesIn } from "../system/files.ts";
import { alternate } from "./alternate.ts";
import { coldArm, type Timed, warmArm } from "./arms.ts";

export const QUESTIONS = [
  "What is 17 + 25?",
  "Multiply your last answer by 3.",
  "Subtract 26 from your last answer.",
  "Take the square root of your last answer.",
  "Add 7 to your last answer.",
].map((question) => `${question} Reply with the number alone, and use no tools.`);

const ARMS = { cold: coldArm, warm: warmArm };
export type ArmName = keyof typeof ARMS;
/** The answers of one conversation. */
export type Run = Timed[];

export function runPairs(
  launch: Launch,
  pairs: number,
  signal: AbortSignal,
  finished: (name: ArmName, pair: number, run: Run) => void,
): Promise<Map<ArmName, Run[]>> {
  return alternate<ArmName, Run>(["cold", "warm"], pairs, async (name, round) => {
    const run = await converse(name, launch, signal);
    finished(name, round + 1, run);
    return run;
  });
}

async function converse(name: ArmName, launch: Launch, signal: AbortSignal): Promise<Run> {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "cc-shell-bench-")));
  // Processes share the prompt cache, so without this a later run would read what an earlier one paid for.
  const nonce = `--append-system-prompt=Benchmark run ${randomUUID()}.`;
  const arm = ARMS[name]({ ...launch, cwd, extraArgs: [...launch.extraArgs, nonce] });
  try {
    const run: Run = [];
    for (const question of QUESTIONS) run.push(await arm.ask(question, signal));
    return run;
  } finally {
    await arm.close();
    for (const path of tracesOf(claudeHome(launch.env), arm.conversationId, cwd)) {
      rmSync(path, { recursive: true, force: true });
    }
  }
}

/** claude also names a folder after the directory, which nothing else has used. */
function tracesOf(home: string, conversationId: string, cwd: string): string[] {
  const projects = join(home, "projects");
  const folders = namesIn(projects).filter((name) => name.endsWith(basename(cwd)));
  return [
    ...transcriptParts(home, conversationId),
    ...folders.map((name) => join(projects, name)),
    join(home, "session-env", conversationId),
    cwd,
  ];
}
