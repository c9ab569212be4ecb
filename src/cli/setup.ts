import { claudeHome } from "../claude/transcript.ts";
import { requestOfProcess } from "../client/process-asker.ts";
import { promptOnTerminal } from "../client/prompt.ts";
import { inspectShell } from "../context/shell-process.ts";
import { readableTerminal } from "../context/terminals/table.ts";
import { REFUSAL_VARIABLE } from "../protocol/recording.ts";
import { requireRecorderParts } from "../recorder/pty.ts";
import { withTilde } from "../render/prose.ts";
import { configDirectory, homeDirectory, stateDirectory } from "../settings/paths.ts";
import { rcFilesOf, usersShell } from "../setup/find-rc.ts";
import { loadLineFor, recorderLinesFor } from "../setup/lines.ts";
import { readRcFile, writeRcFile } from "../setup/rc-file.ts";
import * as rc from "../setup/rc-text.ts";
import { loginShells } from "../shells/table.ts";
import { asBytes } from "../system/bytes.ts";
import { Failure, messageOf, usageError } from "../system/failure.ts";
import { installPath } from "../system/package-root.ts";
import { NEVER } from "../system/waiting.ts";
import { doctor } from "./doctor.ts";

interface SetupOptions {
  yes: boolean;
  /** Without it, the user's own. */
  shell: string | undefined;
}

const { env } = requestOfProcess([]);
const home = homeDirectory(env);
const shown = (path: string): string => withTilde(path, home);

export async function setUp({ yes, shell: chosen }: SetupOptions): Promise<void> {
  if (installPath().includes("/_npx/"))
    throw new Failure("npx keeps this copy only for a while; install it with `npm install -g` first");
  const found = usersShell();
  const shell = chosen && chosen !== found?.name ? { name: chosen, isLogin: false } : found;
  if (!shell) throw usageError(`SHELL is none of ${loginShells().join(", ")}; name one of them with --shell`);
  const [file] = await rcFilesOf(shell, home);
  if (readRcFile(file)?.includes("\0"))
    throw new Failure(`${file} looks like UTF-16, which no shell reads; save it as UTF-8`);

  await addLoadLine(shell.name, file, yes);
  await renewRecorder(shell.name, file, yes);
  const hasNewRecorder = !yes && (await offerRecorder(shell.name, file));
  console.log("");
  await doctor(shell, hasNewRecorder);
  console.log(
    `\n${process.exitCode ? "Mend what has failed, and open" : "Open"} a new terminal tab, and try: ask hello`,
  );
  // The rc file is as it should be, and a script that sets a machine up may not have logged in to claude yet.
  process.exitCode = 0;
}

async function addLoadLine(shell: string, file: string, yes: boolean): Promise<void> {
  if (rc.loadsUs(readRcFile(file) ?? "")) return console.log(`${shown(file)} loads cc-shell already.`);
  const line = loadLineFor(shell, file);
  console.log(`For ${shell}, this goes at the end of ${shown(file)}:\n\n    ${rc.tagged(line)}\n`);
  if (!yes && !(await agrees("Add it?"))) throw new Failure("nothing was changed");
  // It is read again, since the user may have edited it while we waited.
  writeRcFile(file, rc.withLoadLine(readRcFile(file), asBytes(line)));
  console.log(`Added to ${shown(file)}.`);
}

async function renewRecorder(shell: string, file: string, yes: boolean): Promise<void> {
  const lines = recorderLinesFor(shell, file);
  const text = readRcFile(file) ?? "";
  const renewed = rc.withRecorderPaths(text, asBytes(lines[1]));
  if (renewed !== text) {
    console.log(`\nThe package or Node has moved, so the recorder's line becomes:\n\n    ${rc.tagged(lines[1])}\n`);
    if (yes || (await agrees("Change it?"))) writeRcFile(file, renewed);
  }
}

/** Resolves to whether the user has taken it. */
async function offerRecorder(shell: string, file: string): Promise<boolean> {
  if (rc.mentionsRecorder(readRcFile(file) ?? "") || !(await needsRecorder())) return false;
  const lines = recorderLinesFor(shell, file);
  console.log("\nThis terminal cannot be read, so claude would get your commands without their output.");
  try {
    requireRecorderParts();
  } catch (error) {
    console.log(`The recorder would mend that, but ${messageOf(error)}.`);
    // Or doctor would send the user back here.
    process.env[REFUSAL_VARIABLE] = messageOf(error);
    return false;
  }
  console.log("The recorder keeps that output in memory, and takes a Node process of about 50 MB in each such tab.");
  console.log(
    `For that, these go at the top of ${shown(file)}:\n\n${lines.map((line) => `    ${rc.tagged(line)}\n`).join("")}`,
  );
  if (!(await agrees("Turn the recorder on?"))) return false;
  writeRcFile(file, rc.withRecorderLines(readRcFile(file) ?? "", lines.map(asBytes), shell === "fish"));
  console.log(`Added to ${shown(file)}.`);
  return true;
}

async function needsRecorder(): Promise<boolean> {
  const shell = await inspectShell(process.pid, NEVER).catch(() => undefined);
  return shell !== undefined && !readableTerminal(shell, process.env);
}

async function agrees(question: string): Promise<boolean> {
  const answer = await promptOnTerminal({ text: `${question} [y/N] `, choices: ["yes", "no"] }, NEVER);
  if (answer === undefined) throw usageError("there is no terminal to confirm this on; to go ahead, pass --yes");
  return answer === "yes";
}

/** Without a `shell`, from the files of all of them. */
export async function takeDown(shell: string | undefined): Promise<void> {
  const shells = shell ? [shell] : loginShells();
  const files = await Promise.all(shells.map((name) => rcFilesOf({ name, isLogin: false }, home)));
  let found = false;
  for (const file of new Set(files.flat())) {
    const text = readRcFile(file);
    if (text === undefined) continue;
    const rest = rc.withoutOurLines(text);
    if (rest !== text) {
      writeRcFile(file, rest);
      console.log(
        rest === undefined
          ? `Removed ${shown(file)}, which setup had made.`
          : `Took setup's lines out of ${shown(file)}.`,
      );
      found = true;
    }
    if (rc.loadsUs(rest ?? "") || rc.mentionsRecorder(rest ?? ""))
      console.log(`${shown(file)} has a line for cc-shell that setup did not add. Take that out yourself.`);
  }
  if (!found) console.log("No rc file has lines from setup.");
  console.log(
    `Your conversations stay in ${shown(stateDirectory(env))}, with claude's transcripts in ${shown(claudeHome(env))}/projects.`,
  );
  console.log(`Your settings stay in ${shown(configDirectory(env))}. To remove the package: npm uninstall -g cc-shell`);
}
