// Which shell the user has, and which file that reads.
import { existsSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { execa } from "execa";
import { originOf, runsOneCommand } from "../recorder/origin.ts";
import { loginShells } from "../shells/table.ts";
import { readRcFile } from "./rc-file.ts";

/** A login bash reads the first of these that exists, and .bashrc only if that one says so. */
const BASH_PROFILES = [".bash_profile", ".bash_login", ".profile"];

export interface UsersShell {
  name: string;
  isLogin: boolean;
}

/** The one that this command was typed in, since a terminal need not start $SHELL. For a script, that is all we have. */
export function usersShell(): UsersShell | undefined {
  const name = basename(process.env.SHELL ?? "");
  return typedIn() ?? (loginShells().includes(name) ? { name, isLogin: false } : undefined);
}

function typedIn(): UsersShell | undefined {
  try {
    const origin = originOf(process.ppid);
    const [called = "", ...args] = origin.args;
    const name = loginShells().find((shell) => basename(origin.program).startsWith(shell));
    const hasScript = args.some((arg, at) => !arg.startsWith("-") && !/^--(init|rcfile)|^-C$/.test(args[at - 1] ?? ""));
    if (!name || !process.stdin.isTTY || hasScript || runsOneCommand(origin)) return undefined;
    return { name, isLogin: called.startsWith("-") || args.some((arg) => /^(--login|-\w*l\w*)$/.test(arg)) };
  } catch {
    // It is another user's process, or a sandbox hides it.
    return undefined;
  }
}

/** Those that may have our lines. The first is where they belong. */
export async function rcFilesOf({ name, isLogin }: UsersShell, home: string): Promise<[string, ...string[]]> {
  if (name === "zsh") return [join((await zshDirectory()) ?? home, ".zshrc"), join(home, ".zshrc")];
  if (name === "fish") {
    const { XDG_CONFIG_HOME = "" } = process.env;
    return [join(isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : join(home, ".config"), "fish/config.fish")];
  }
  const bashrc = join(home, ".bashrc");
  const profiles = BASH_PROFILES.map((file) => join(home, file));
  const profile = profiles.find(existsSync) ?? join(home, ".bash_profile");
  // A Mac's terminals start login shells.
  const skipsBashrc = (isLogin || process.platform === "darwin") && !/^[^#\n]*bashrc/m.test(readRcFile(profile) ?? "");
  return [skipsBashrc ? profile : bashrc, bashrc, ...profiles];
}

/** ~/.zshenv often sets ZDOTDIR without exporting it, so zsh is asked. */
async function zshDirectory(): Promise<string | undefined> {
  const program = basename(process.env.SHELL ?? "") === "zsh" ? (process.env.SHELL ?? "zsh") : "zsh";
  const options = { stdin: "ignore", timeout: 10_000, reject: false } as const;
  const { stdout = "" } = await execa(program, ["-c", 'printf "\\0%s" "$ZDOTDIR"'], options);
  return [stdout.split("\0")[1], process.env.ZDOTDIR].find((directory) => directory && isAbsolute(directory));
}
