import { constants } from "node:os";
import { execa } from "execa";
import type { Program } from "../protocol/request.ts";

/** Gives our terminal to a program, and returns its status as a shell would. */
export async function runProgram({ file, args, cwd, env }: Program, cancelSignal: AbortSignal): Promise<number> {
  const options = { cwd, env, extendEnv: false, stdio: "inherit", reject: false, cancelSignal } as const;
  const { exitCode, signal } = await execa(file, args, options);
  return exitCode ?? (signal ? 128 + constants.signals[signal] : 1);
}
