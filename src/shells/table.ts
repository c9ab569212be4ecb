export interface ShellDefinition {
  oldest: string;
  /** The file that loads cc-shell, and the line for it. */
  rcFile: string;
  /** A Mac's terminals start login shells, which read only the first of these that exists. */
  rcFileOnMac?: [string, ...string[]];
  loadLine: string;
  /** The first line, which sets the paths of the package and of Node. Both are quoted already. */
  location(home: string, node: string): string;
  /** The package's path, from the snippet's own, for the copy in shell/. */
  ownHome: string;
  /** It has no coprocess, and runs the client for each question. */
  resident?: true;
  bindsNoKeys?: true;
  /** The entry whose snippet is part of this one's, for releases that are too old for the rest. */
  older?: string;
  /** For the templates in shared/: the builtin that prints a program's path. */
  findProgram?: string;
  /** For those too: sets __cc_now to the time in seconds. */
  readClock?: string;
  /** Below shell/completions/. Without it, the shell has no completion.mustache. */
  completionFile?: string;
}

const inShSyntax = (home: string, node: string): string => `__cc_home=${home} __cc_node=${node}`;

const bash: Omit<ShellDefinition, "ownHome"> = {
  oldest: "3.2",
  rcFile: "~/.bashrc",
  rcFileOnMac: ["~/.bash_profile", "~/.bash_login", "~/.profile"],
  loadLine: 'eval "$(cc-shell init bash)"',
  location: inShSyntax,
  findProgram: "\\type -P",
};

/** The names that a user's shell can have: an entry for the old releases of another is none. */
export function loginShells(): string[] {
  return Object.keys(SHELLS).filter((name) => !Object.values(SHELLS).some(({ older }) => older === name));
}

/** Each has a folder in templates/, with a snippet.mustache. */
export const SHELLS: Record<string, ShellDefinition> = {
  zsh: {
    oldest: "5.8",
    rcFile: "~/.zshrc",
    loadLine: 'eval "$(cc-shell init zsh)"',
    location: inShSyntax,
    ownHome: '"${${(%):-%x}:A:h:h}"',
    findProgram: "whence -p",
    readClock: '__cc_now=${(%):-"%D{%s}"}',
    completionFile: "_cc-shell",
  },
  bash: {
    ...bash,
    ownHome: "${BASH_SOURCE[0]%cc-shell.bash}..",
    older: "bash3",
    readClock: 'builtin printf -v __cc_now "%(%s)T" -1',
    completionFile: "cc-shell.bash",
  },
  bash3: {
    ...bash,
    ownHome: "${BASH_SOURCE[0]%cc-shell.bash3}..",
    resident: true,
    bindsNoKeys: true,
    readClock: "__cc_now=$(\\command -p date +%s)",
  },
  fish: {
    oldest: "3.6",
    rcFile: "~/.config/fish/config.fish",
    loadLine: "cc-shell init fish | source",
    location: (home, node) => `set -gu __cc_home ${home}; set -gu __cc_node ${node}`,
    ownHome: "(builtin realpath -- (status dirname)/..)",
    resident: true,
    completionFile: "cc-shell.fish",
  },
};
