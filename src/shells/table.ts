export interface ShellDefinition {
  oldest: string;
  /** The file that loads cc-shell, and the line for it. */
  rcFile: string;
  loadLine: string;
  /** Sets the package's path from the snippet's own, for the copy in shell/. */
  ownLocation: string;
  /** The builtin that prints a program's path. */
  findProgram: string;
  /** Sets __cc_now to the time in seconds, without a process. */
  readClock: string;
  /** Below shell/completions/. */
  completionFile: string;
}

/** Each has a folder in templates/ with snippet.mustache and completion.mustache. */
export const SHELLS: Record<string, ShellDefinition> = {
  zsh: {
    oldest: "5.8",
    rcFile: "~/.zshrc",
    loadLine: 'eval "$(cc-shell init zsh)"',
    ownLocation: '__cc_home="${${(%):-%x}:A:h:h}" __cc_node=""',
    findProgram: "whence -p",
    readClock: '__cc_now=${(%):-"%D{%s}"}',
    completionFile: "_cc-shell",
  },
  bash: {
    oldest: "4.4",
    rcFile: "~/.bashrc",
    loadLine: 'eval "$(cc-shell init bash)"',
    ownLocation: '__cc_home=${BASH_SOURCE[0]%cc-shell.bash}.. __cc_node=""',
    findProgram: "\\type -P",
    readClock: 'builtin printf -v __cc_now "%(%s)T" -1',
    completionFile: "cc-shell.bash",
  },
};
