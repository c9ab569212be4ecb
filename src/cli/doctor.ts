import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { execa } from "execa";
import * as z from "zod/mini";
import { programOf } from "../ask/call/route.ts";
import { findClaude } from "../claude/launch.ts";
import { claudeOffPath } from "../claude/locate.ts";
import { requireSupported, versionOf } from "../claude/version.ts";
import { requestOfProcess } from "../client/process-asker.ts";
import { checkTerminal } from "../context/check.ts";
import { RECORDER_NAME } from "../context/terminals/table.ts";
import { REFUSAL_VARIABLE } from "../protocol/recording.ts";
import type { Request } from "../protocol/request.ts";
import { withTilde } from "../render/prose.ts";
import { isPrivate, publishedSettings } from "../runtime/directory.ts";
import { SETTINGS, type Settings } from "../settings/definitions.ts";
import { homeDirectory, stateDirectory } from "../settings/paths.ts";
import { readSystemFile } from "../settings/prompts.ts";
import { configPath, readSettings } from "../settings/settings.ts";
import { rcFilesOf, type UsersShell, usersShell } from "../setup/find-rc.ts";
import { readRcFile } from "../setup/rc-file.ts";
import { loadsUs } from "../setup/rc-text.ts";
import { loginShells, SHELLS } from "../shells/table.ts";
import { Failure, messageOf } from "../system/failure.ts";
import { stampOf, writeAtomically } from "../system/files.ts";
import { findProgram } from "../system/find-program.ts";
import { parseJson } from "../system/lines.ts";
import { isOlder } from "../system/versions.ts";
import { findKeyClash } from "./key-clash.ts";

const authStatus = z.object({ loggedIn: z.boolean(), authMethod: z.optional(z.string()) });

/** Something to mend that does not stop a question. */
class Caution extends Error {}

/** `justSetUp` is the shell whose rc file `setup` has seen to. */
export async function doctor(justSetUp?: UsersShell, hasNewRecorder = false): Promise<void> {
  const request = requestOfProcess([]);
  let settings = Object.fromEntries(Object.entries(SETTINGS).map(([key, { standard }]) => [key, standard])) as Settings;
  let claude: string | undefined;

  await check("shell", () => checkShell(justSetUp, homeDirectory(request.env)));
  // One that is too old does not get this far.
  await check("node", () => `${process.version} at ${process.execPath}`);
  await check("config", async () => {
    // The shell above may have settings that it does not export.
    const socket = process.env.CC_SHELL_SOCKET;
    const unexported = socket ? publishedSettings(dirname(socket)) : undefined;
    request.variables = { ...unexported, ...request.variables };
    settings = await readSettings(request.variables, request.env);
    readSystemFile(settings.system_file, request.cwd, request.env);
    if (settings.engine === "sdk") await (await import("../claude/engines/sdk.ts")).loadSdk(request);
    const path = configPath(request.env);
    return stampOf(path) ? path : `none at ${path}; the defaults apply`;
  });
  await check("storage", () => {
    const socket = process.env.CC_SHELL_SOCKET;
    const runtime = socket && isPrivate(dirname(socket)) ? [dirname(socket)] : [];
    for (const directory of [stateDirectory(request.env), ...runtime]) tryWriting(directory);
    return `conversations are kept in ${stateDirectory(request.env)}`;
  });
  await check("claude", async () => {
    const bin = programOf(settings, request);
    const path = findClaude({ ...request, bin });
    const version = await versionOf({ ...request, bin: path, cwd: "/" });
    if (!version) {
      // A version manager's shim stays on PATH after a switch to a Node that has no claude.
      const other = claudeOffPath(request.env.variables);
      const advice = other && other !== path ? `set CLAUDE_BIN to ${other}` : "correct CLAUDE_BIN";
      throw new Failure(`${path} --version gave no version; reinstall Claude Code, or ${advice}`);
    }
    claude = path;
    requireSupported(version);
    return `${version} at ${path}${howFound(settings.claude_bin, bin, request)}`;
  });
  await check("login", async () => {
    if (!claude) throw new Caution("not checked, for want of claude");
    const status = authStatus.safeParse(parseJson(await outputOf(claude, ["auth", "status"]))).data;
    if (!status) throw new Caution("`claude auth status` gave no answer; see whether `claude -p hi` works");
    if (!status.loggedIn) throw new Failure("not logged in; run `claude auth login`, or export ANTHROPIC_API_KEY");
    return `logged in (${status.authMethod ?? "claude does not say how"}); no question was sent to try it`;
  });
  await check("keys", async () => {
    const clash = await findKeyClash(process.env);
    if (clash) throw new Caution(clash);
    return "no other program was found on the ? key";
  });
  await check("terminal", async () => {
    if (hasNewRecorder) return "the recorder starts with the next tab that you open";
    try {
      const name = await checkTerminal(request.env.variables);
      const refusal = process.env[REFUSAL_VARIABLE];
      // Under auto, the reason is that this very terminal can be read.
      const isNews = refusal && !refusal.startsWith(name) && name !== RECORDER_NAME;
      return `${name}; the last command's output can be read${isNews ? `, but there is no recorder: ${refusal}` : ""}`;
    } catch (error) {
      throw new Caution(`no command's output can be read: ${messageOf(error)}`);
    }
  });
}

async function check(name: string, run: () => string | Promise<string>): Promise<void> {
  const report = (mark: string, detail: string): void => console.log(`${mark.padEnd(5)}${name.padEnd(9)}${detail}`);
  try {
    report("ok", await run());
  } catch (error) {
    report(error instanceof Caution ? "warn" : "FAIL", messageOf(error));
    if (!(error instanceof Caution)) process.exitCode = 1;
  }
}

function howFound(setting: string, bin: string, { cwd, env }: Request): string {
  if (setting !== "claude") return " (from CLAUDE_BIN or the config)";
  if (bin !== setting) return " (from your alias)";
  return findProgram(bin, env.variables.PATH, cwd) ? "" : " (not on PATH)";
}

function tryWriting(directory: string): void {
  const path = join(directory, `doctor.${process.pid}`);
  try {
    writeAtomically(path, "\n");
    rmSync(path);
  } catch (error) {
    throw new Caution(`${messageOf(error)}; free some space there, or make it writable`);
  }
}

async function checkShell(justSetUp: UsersShell | undefined, home: string): Promise<string> {
  const users = justSetUp ?? usersShell();
  const loaded = process.env.CC_SHELL_SOCKET !== undefined;
  const { SHELL = "" } = process.env;
  const shell = users && SHELLS[users.name];
  if (!shell) {
    if (loaded) return "cc-shell is loaded";
    throw new Caution(
      `SHELL is ${SHELL || "not set"}; \`ask\` needs ${loginShells().join(" or ")}, and \`cc-shell ask\` works anywhere`,
    );
  }
  const { name } = users;
  const version = /\d+\.\d+/.exec(await outputOf(basename(SHELL) === name ? SHELL : name, ["--version"]))?.[0];
  // When it is loaded, the shell above is new enough, whichever that is.
  if (loaded) return `cc-shell is loaded; your shell is ${name} ${version ?? ""}`.trim();
  if (!version || isOlder(version, shell.oldest))
    throw new Failure(
      `${name} ${version ? `${version} is too old` : "was not found"}; install ${name} ${shell.oldest} or later`,
    );
  const [file] = await rcFilesOf(users, home);
  if (justSetUp) return `${name} ${version}; ${withTilde(file, home)} loads cc-shell in each new shell`;
  if (loadsUs(readRcFile(file) ?? ""))
    throw new Caution(
      `${name} ${version} has not loaded cc-shell, though ${withTilde(file, home)} has the line; open a new tab, and see that cc-shell is on PATH above that line`,
    );
  throw new Caution(
    `${name} ${version} has not loaded cc-shell; run \`cc-shell setup\`, or add to ${withTilde(file, home)}: ${shell.loadLine}`,
  );
}

/** From the root directory, where no project's configuration applies. */
async function outputOf(program: string, args: string[]): Promise<string> {
  const { stdout } = await execa(program, args, { cwd: "/", stdin: "ignore", timeout: 15_000, reject: false });
  return stdout ?? "";
}
