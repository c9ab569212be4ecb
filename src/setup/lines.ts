// The lines for an rc file. Each is one command, which prints nothing and succeeds once the package is gone.
import { basename, join } from "node:path";
import { quote } from "../proposal/quote.ts";
import { findProgram } from "../system/find-program.ts";
import { installPath } from "../system/package-root.ts";

export function loadLineFor(shell: string, rcFile: string): string {
  const isOnPath = findProgram("cc-shell", process.env.PATH) !== undefined;
  const program = isOnPath ? "cc-shell" : quote(join(installPath(), "bin/cc-shell"));
  if (shell === "fish") return `not command -q ${program} || ${program} init fish | source`;
  return `${onlyInBash(rcFile)}! command -v ${program} >/dev/null || eval "$(${program} init ${shell})"`;
}

/** They stand above whatever sets PATH, so they name the package and Node in full. */
export function recorderLinesFor(shell: string, rcFile: string): [setting: string, start: string] {
  const file = quote(join(installPath(), `shell/recorder.${shell}`));
  const start = `source ${file} ${quote(process.execPath)}`;
  if (shell === "fish")
    return ["set -q CC_SHELL_RECORD || set -g CC_SHELL_RECORD auto", `not test -r ${file} || ${start}`];
  return ['CC_SHELL_RECORD="${CC_SHELL_RECORD:-auto}"', `${onlyInBash(rcFile)}[ ! -r ${file} ] || ${start}`];
}

/** Other shells read ~/.profile too. */
function onlyInBash(rcFile: string): string {
  return basename(rcFile) === ".profile" ? '[ -z "${BASH_VERSION-}" ] || ' : "";
}
