import { constants } from "node:os";
import { execa } from "execa";
import type { Program, ProgramEnd } from "../protocol/request.ts";
import { noteModes } from "./note-modes.ts";

/** Gives our terminal to a program. Its status is as a shell would give it. */
export async function runProgram(
  { file, args, cwd, env, input, capture }: Program,
  cancelSignal: AbortSignal,
): Promise<ProgramEnd> {
  const stdio = [input === undefined ? "inherit" : "pipe", capture ? "pipe" : "inherit", "inherit"] as const;
  const options = { cwd, env, extendEnv: false, stdio, input, reject: false, cancelSignal } as const;
  const restoreModes = await noteModes();
  const { exitCode, signal, stdout } = await execa(file, args, options);
  const status = exitCode ?? (signal ? 128 + constants.signals[signal] : 1);
  // As a shell does: a program that a signal ended had no chance to tidy up.
  if (status > 128) await restoreModes();
  return { status, output: stdout ?? "" };
}
