export interface Environment {
  variables: Record<string, string>;
  umask?: number;
  /** What `ulimit` has changed in the asker since the helper started, as options of prlimit. */
  limits?: string[];
  /** Equal for two environments whose differences claude need not hear of. */
  fingerprint: string;
}

/** Kept from claude: with our socket, its tools could wait on the very turn that runs them. */
const WITHHELD = /^(CC_SHELL_SOCKET|CC_PID|CC_STATUS|CLAUDECODE|REPLY|__cc_.*)$/;

/**
 * Variables that the shell, the terminal or a prompt changes by itself, and our own settings. Each is named in full,
 * since a prefix such as PROMPT or BASH_ would also hide a variable of the user's.
 */
const VOLATILE = new RegExp(
  `^(${[
    "_|PWD|OLDPWD|SHLVL|COLUMNS|LINES|RANDOM|SRANDOM|SECONDS|EPOCH(SECONDS|REALTIME)|LINENO|HISTCMD|PIPESTATUS",
    "SHELLOPTS|BASHOPTS|BASH_(ARG[CV]0?|COMMAND|LINENO|REMATCH|SOURCE|SUBSHELL)|READLINE_(LINE|POINT|MARK|ARGUMENT)",
    "PS[0-4]|R?PROMPT[2-4]?|PROMPT_COMMAND|RPS[12]|TERMCAP|WINDOWID",
    "STARSHIP_(CMD_STATUS|PIPE_STATUS|DURATION|START_TIME|END_TIME|CAPTURED_TIME|JOBS_COUNT|PREEXEC_READY|SESSION_KEY)",
    "ATUIN_(HISTORY_ID|PREEXEC_BACKEND|SHLVL|STTY)|MCFLY_(SESSION_ID|HISTORY)|POSH_(CURSOR_(LINE|COLUMN)|PROMPT_COUNT)",
    "DIRENV_(DIFF|DIR|FILE|WATCHES)|P9K_(TTY|SSH)|(_P9K|__MISE)_.*",
    "CC_SHELL_(?!HELD).*|CLAUDE_(BIN|MODEL|ALLOWED_TOOLS)",
  ].join("|")})$`,
);

/** The variables that `after` has added, changed or lost, but for those that change by themselves. */
export function namesChanged(before: Environment["variables"], after: Environment["variables"]): string[] {
  return Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name] && !VOLATILE.test(name));
}

export function environmentOf(exported: Record<string, string | undefined>, umask?: number): Environment {
  const entries = Object.entries(exported).filter(
    (entry): entry is [string, string] => entry[1] !== undefined && !WITHHELD.test(entry[0]),
  );
  const stable = entries.filter(([name]) => !VOLATILE.test(name)).map(([name, value]) => `${name}=${value}`);
  return { variables: Object.fromEntries(entries), umask, fingerprint: [umask, ...stable.sort()].join("\0") };
}
