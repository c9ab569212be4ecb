import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { execa } from "execa";

interface Probe {
  /** Prints the user's binding of `?`, but only in a shell that has plain words. */
  listing: string;
  /** Finds in that what the key runs. */
  bound: RegExp;
  /** Makes the key type itself again. */
  release: string;
}

const PROBES: Record<string, Probe> = {
  zsh: {
    listing: `(($+functions[__cc_on_enter])) && bindkey "?"`,
    bound: /^"\?" (?!self-insert$)(.+)$/m,
    release: "bindkey '?' self-insert",
  },
  bash: {
    // atuin binds the key to a macro, which does not bear its name.
    listing: "declare -F __cc_on_enter && { bind -sX; declare -F _atuin_ai_question_mark; }",
    bound: /^"\?":? (.+)$/m,
    release: `bind '"?": self-insert'`,
  },
  fish: {
    listing: "functions -q __cc_on_enter; and bind --user -M (__cc_has_vi_keys; and echo insert; or echo default) '?'",
    bound: /^bind (?:-M \S+ )?\S+ (?!self-insert$)(.+)$/m,
    release: "bind --erase '?'; bind --erase -M insert '?'",
  },
};

/** Says which program has the key that a question starts with, and how to get it back. */
export async function findKeyClash(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const name = basename(env.SHELL ?? "");
  const probe = PROBES[name];
  if (!probe || !env.SHELL || env.CC_SHELL_SOCKET === undefined) return undefined;
  const listing = await printedByNewShell(env.SHELL, probe.listing);
  const owner = probe.bound.exec(listing)?.[1];
  if (!owner) return undefined;
  if (/atuin.ai/.test(listing))
    return `atuin has the ? key, so a line cannot start with "? "; load it with \`atuin init ${name} --disable-ai\``;
  return `the ? key runs ${owner}; if that keeps you from typing "? ", end your rc file with: ${probe.release}`;
}

/** Only a shell that has read its rc file knows its keys. A file takes the answer, since the rc file may print too. */
async function printedByNewShell(shell: string, code: string): Promise<string> {
  const directory = mkdtempSync(join(tmpdir(), "cc-shell-doctor."));
  const file = join(directory, "keys");
  // A Mac's terminals start login shells.
  const login = process.platform === "darwin" ? ["-l"] : [];
  try {
    writeFileSync(file, "");
    await execa(shell, [...login, "-i", "-c", `${code} >>"$CC_SHELL_KEYS_FILE"`], {
      env: { CC_SHELL_KEYS_FILE: file },
      // In a session of its own, the shell cannot take the terminal.
      detached: true,
      stdio: "ignore",
      timeout: 10_000,
      killSignal: "SIGKILL",
      reject: false,
    });
    return readFileSync(file, "utf8");
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
