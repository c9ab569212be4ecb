import { constants } from "node:os";
import { execa } from "execa";
import type { RanCommand, Request } from "../protocol/request.ts";
import { findProgram } from "../system/find-program.ts";
import { noteModes } from "./note-modes.ts";

/** Far more than claude gets of it, so that a secret is still whole when the helper masks it. */
const KEPT_CHARACTERS = 200_000;

/** For `!LINE`: runs it in a new shell of the user's kind, and shows its output as it comes. */
export async function runLine(line: string, { shell, cwd, env }: Request): Promise<RanCommand> {
  const program = findProgram(shell.split(" ")[0] ?? "sh", env.variables.PATH) ?? "/bin/sh";
  const restoreModes = await noteModes();
  const options = {
    cwd,
    env: env.variables,
    extendEnv: false,
    stdin: "inherit",
    all: true,
    buffer: false,
    reject: false,
  } as const;
  const child = execa(program, ["-c", line], options);
  let head = "";
  let tail = "";
  let isCut = false;
  child.all.setEncoding("utf8").on("data", (text: string) => {
    process.stdout.write(text);
    if (head.length < KEPT_CHARACTERS) head += text;
    else tail += text;
    isCut ||= tail.length > KEPT_CHARACTERS;
    tail = tail.slice(-KEPT_CHARACTERS);
  });
  const { exitCode, signal } = await child;
  await restoreModes();
  const output = `${head}${isCut ? "\n[…]\n" : ""}${tail}`;
  if (output && !output.endsWith("\n")) process.stdout.write("\n");
  return { line, status: exitCode ?? (signal ? 128 + constants.signals[signal] : 127), output: output.trimEnd() };
}
