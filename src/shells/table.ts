export interface ShellDefinition {
  oldest: string;
  /** What loads cc-shell in an rc file. */
  loadLine: string;
  dialect: Dialect;
  /** The package's path, from the snippet's own, for the copy in shell/. */
  ownHome: string;
  /** It has no coprocess, and runs the client for each question. */
  resident?: true;
  /** The templates beside snippet.mustache that become files of their own, which the snippet loads as it needs them. */
  parts: string[];
  /** For the templates in shared/: the builtin that prints a program's path. */
  findProgram?: string;
  /** For those too: sets __cc_now to the time in seconds. */
  readClock?: string;
  /** For those too: follows the call in `ask`. Under `set -e`, bash would exit inside it, where no ERR trap runs. */
  passStatus?: string;
  /** Below shell/completions/. Without it, the shell has no completion.mustache. */
  completionFile?: string;
}

interface Dialect {
  /** Sets the paths of the package and of Node, the name of `ask`, and whether keys are bound. All are quoted already. */
  firstLine(home: string, node: string, name: string, keys: string): string;
  unlessFromPackage(line: string): string;
}

const SH: Dialect = {
  firstLine: (home, node, name, keys) => `__cc_home=${home} __cc_node=${node} __cc_cmd=${name} __cc_binds_keys=${keys}`,
  unlessFromPackage: (line) => `case \${__cc_from_package-} in "") ${line} ;; esac`,
};

const FISH: Dialect = {
  firstLine: (home, node, name, keys) =>
    `set -gu __cc_home ${home}; set -gu __cc_node ${node}; set -gu __cc_cmd ${name}; set -gu __cc_binds_keys ${keys}`,
  unlessFromPackage: (line) => `if not set -q __cc_from_package; ${line}; end`,
};

const bash: Omit<ShellDefinition, "ownHome" | "parts"> = {
  oldest: "3.2",
  loadLine: 'eval "$(cc-shell init bash)"',
  dialect: SH,
  findProgram: "\\type -P",
  passStatus: " || \\\\return \\$?",
};

/** The names that a user's shell can have. */
export function loginShells(): string[] {
  return Object.keys(SHELLS).filter((name) => name !== "bash3");
}

/** Each has a folder in templates/, with a snippet.mustache. */
export const SHELLS: Record<string, ShellDefinition> = {
  zsh: {
    oldest: "5.8",
    loadLine: 'eval "$(cc-shell init zsh)"',
    dialect: SH,
    ownHome: '"${${(%):-%x}:A:h:h}"',
    findProgram: "whence -p",
    readClock: '__cc_now=${(%):-"%D{%s}"}',
    parts: ["keys", "recorder"],
    completionFile: "_cc-shell",
  },
  bash: {
    ...bash,
    ownHome: "${BASH_SOURCE[0]%cc-shell.bash}..",
    parts: ["keys", "ble", "recorder"],
    readClock: 'builtin printf -v __cc_now "%(%s)T" -1',
    completionFile: "cc-shell.bash",
  },
  bash3: {
    ...bash,
    ownHome: "${BASH_SOURCE[0]%cc-shell.bash3}..",
    resident: true,
    parts: [],
    readClock: "__cc_now=$(\\command -p date +%s)",
  },
  fish: {
    oldest: "3.6",
    loadLine: "cc-shell init fish | source",
    dialect: FISH,
    parts: ["keys", "recorder"],
    ownHome: "(builtin realpath -- (status dirname)/..)",
    resident: true,
    completionFile: "cc-shell.fish",
  },
};
