import { parseDeclarations } from "./declarations.ts";
import { displayOf } from "./display.ts";
import { type Environment, environmentOf } from "./environment.ts";
import { OPERATIONS, type Request } from "./request.ts";

/** Users keep generated snippets in files, so every version that was released is still read, and new fields are optional. */
export const SNIPPET_VERSION = 1;
export const UNREADABLE_REQUEST =
  "the loaded snippet does not fit this cc-shell; generate it again with `cc-shell init`, and open a new shell";

export interface ShellRequest extends Request {
  /** The shell or subshell that asks. */
  pid: number;
  /** The shell that loaded the snippet. */
  owner: number;
  interactive: boolean;
  /** It asks from a subshell on behalf of the shell, which will fetch the reply. */
  forked: boolean;
}

const ENVIRONMENT = "\0environment\0";
const STDIN_KINDS = ["data", "terminal", "none"] as const;
let lastEnvironment: { raw: Buffer; env: Environment } | undefined;

/**
 * A request is NUL-terminated `key=value` fields, then the field `environment`, then the exported variables: as fields
 * too, or from bash as `declare -px` prints them. Undefined for one that cannot be read.
 *
 * - `version`; `op`, one of OPERATIONS; `name`, what `ask` is called; `shell`, such as "zsh 5.9"; `cwd`
 * - `pid`, `owner`, and the flags `interactive` and `forked`, as in ShellRequest
 * - `stdin`, one of STDIN_KINDS; the flags `stdout` and `stderr`, which are 1 for a terminal; `columns`
 * - `line` and `status` of the last command; `umask`, in octal
 * - the settings' variables, in upper case, and a `word` for each argument
 */
export function parseShellRequest(bytes: Buffer): ShellRequest | undefined {
  const boundary = bytes.indexOf(ENVIRONMENT);
  const pairs = pairsIn(bytes.subarray(0, Math.max(boundary, 0)));
  const fields = Object.fromEntries(pairs);
  const number = (key: string): number => Number(fields[key]) || 0;
  const flag = (key: string): boolean => fields[key] === "1";
  const { name, shell, cwd, line } = fields;
  const op = OPERATIONS.find((known) => known === fields.op);
  const stdin = STDIN_KINDS.find((known) => known === fields.stdin);
  if (number("version") !== SNIPPET_VERSION || !op || !stdin || !name || !shell || cwd === undefined) return undefined;

  const [pid, owner, interactive] = [number("pid"), number("owner"), flag("interactive")];
  const variables = variablesIn(pairs);
  const terminal = { stdoutIsTerminal: flag("stdout"), stderrIsTerminal: flag("stderr"), columns: number("columns") };
  return {
    op,
    name,
    shell,
    cwd,
    stdin,
    pid,
    owner,
    interactive,
    forked: flag("forked"),
    args: pairs.filter(([key]) => key === "word").map(([, word]) => word),
    env: environmentIn(bytes.subarray(boundary + ENVIRONMENT.length), shell, fields.umask),
    variables,
    display: displayOf(terminal, variables),
    lastCommand: line ? { status: number("status"), line } : undefined,
    editable: op === "ask" && shell.startsWith("zsh") && interactive && flag("stdout") && pid === owner,
  };
}

/** From one question to the next, it is mostly the same. */
function environmentIn(raw: Buffer, shell: string, octal = ""): Environment {
  const umask = /^[0-7]+\s*$/.test(octal) ? parseInt(octal, 8) : undefined;
  if (!lastEnvironment?.raw.equals(raw) || lastEnvironment.env.umask !== umask) {
    const exported = shell.startsWith("bash") ? parseDeclarations(raw) : Object.fromEntries(pairsIn(raw));
    lastEnvironment = { raw: Buffer.from(raw), env: environmentOf(exported, umask) };
  }
  return lastEnvironment.env;
}

export function pairsIn(bytes: Buffer): [string, string][] {
  return bytes
    .toString()
    .split("\0")
    .filter((field) => field.includes("="))
    .map((field) => [field.slice(0, field.indexOf("=")), field.slice(field.indexOf("=") + 1)]);
}

/** A shell's variables are the upper-case keys. */
export function variablesIn(pairs: [string, string][]): Record<string, string> {
  return Object.fromEntries(pairs.filter(([key]) => /^[A-Z]/.test(key)));
}
