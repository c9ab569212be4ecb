import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { Failure } from "../system/failure.ts";
import { PRIVATE_FILE, readIfPresent } from "../system/files.ts";
import { noteModes } from "./note-modes.ts";

/** The terminal sends these to the editor and to us alike, and they are meant for the editor. */
const KEY_SIGNALS = ["SIGINT", "SIGQUIT"] as const;
const STOP_SIGNALS = ["SIGTERM", "SIGHUP"] as const;
const NOT_FOUND = 127;

/** Gives the terminal to the user's editor, and returns what was saved. It rejects, with the reason, if that failed. */
export async function editText(text: string, variables: Record<string, string>): Promise<string> {
  // A directory, so that the editor's swap and backup files are private too, and go with it.
  const directory = mkdtempSync(join(variables.TMPDIR || tmpdir(), "cc-shell-entry."));
  const path = join(directory, "question.md");
  const stop = new AbortController();
  const ignore = (): void => {};
  const onStop = (signal: NodeJS.Signals): void => stop.abort(signal);
  for (const signal of KEY_SIGNALS) process.on(signal, ignore);
  for (const signal of STOP_SIGNALS) process.on(signal, onStop);
  try {
    writeFileSync(path, text && `${text}\n`, { mode: PRIVATE_FILE });
    const restoreModes = await noteModes();
    await runEditor(path, variables, stop.signal).finally(restoreModes);
    const saved = readIfPresent(path);
    if (saved === undefined) throw new Failure("the editor removed the file; the entry is as it was");
    return saved.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  } finally {
    for (const signal of KEY_SIGNALS) process.off(signal, ignore);
    rmSync(directory, { recursive: true, force: true });
    for (const signal of STOP_SIGNALS) process.off(signal, onStop);
    // The signal was put off until the editor had ended and the file was gone.
    if (stop.signal.aborted) process.kill(process.pid, stop.signal.reason as NodeJS.Signals);
  }
}

async function runEditor(path: string, env: Record<string, string>, cancelSignal: AbortSignal): Promise<void> {
  const editor = env.VISUAL?.trim() || env.EDITOR?.trim() || "vi";
  const options = { env, extendEnv: false, stdio: "inherit", reject: false, cleanup: false, cancelSignal } as const;
  // The variable is shell code, as it is to git. Without exec, Ctrl+C would end sh and leave the editor running.
  const { failed, exitCode, signal } = await execa("/bin/sh", ["-c", `exec ${editor} "$1"`, "sh", path], options);
  if (!failed) return;
  if (exitCode === NOT_FOUND) throw new Failure(`the editor ${editor} was not found; set VISUAL or EDITOR`);
  const cause = signal ? `was ended by ${signal}` : exitCode ? `failed with status ${exitCode}` : "did not start";
  throw new Failure(`the editor ${editor} ${cause}; the entry is as it was`);
}
