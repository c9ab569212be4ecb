import { parseDeclarations } from "./declarations.ts";
import { displayOf } from "./display.ts";
import { enteredLinesIn } from "./entered-lines.ts";
import { type Environment, environmentOf } from "./environment.ts";
import { type Description, OPERATIONS, type Request } from "./request.ts";

/** A shell can ask before it has loaded the current snippet, so a field never changes its meaning, and new ones are optional. */
export const SNIPPET_VERSION = 1;
export const UNREADABLE_REQUEST =
  "the loaded snippet does not fit this cc-shell; generate it again with `cc-shell init`, and open a new shell";

/** In any case. A shell reports the variables whose names hold one, and context/secrets/names.ts judges them. */
export const SECRET_NAME_PARTS = ["pass", "secret", "token", "cred", "key", "pw", "auth", "_pat"];

export interface ShellRequest extends Request {
  pid: number;
  owner: number;
  interactive: boolean;
}

const ENVIRONMENT = "\0environment\0";
const STDIN_KINDS = ["data", "terminal", "none"] as const;
let lastEnvironment: { raw: Buffer; env: Environment } | undefined;

/**
 * A request is NUL-terminated `key=value` fields, then the field `environment`, then the exported variables: as fields
 * too, or from bash as `declare -px` prints them. Undefined for one that cannot be read.
 *
 * - `version`; `op`, one of OPERATIONS; `name`, what `ask` is called; `shell`, such as "zsh 5.9"; `cwd`
 * - `pid`, `owner`, and the flags `interactive` and `forked`, as in ShellRequest; `hints`
 * - `stdin`, one of STDIN_KINDS; the flags `stdout` and `stderr`, which are 1 for a terminal; `columns`
 * - for each of the last lines that were entered, the oldest first: `status`, the times `began` and `ended`, and the other
 *   fields of EnteredLine
 * - of the present line, as in CommandLine: `running`, `before`, `prompt` and the flag `private`; and the flag `fills` if the
 *   shell can put a command on the next line, which zsh always can
 * - a `secret`, as NAME=VALUE, for each variable whose name holds one of SECRET_NAME_PARTS, exported or not. The fast
 *   path leaves these and `prompt` out, and gives them when it is asked for a description.
 * - from a shell with no coprocess: the flag `returns`, as in Request, and with `describe` the `meaning` of a name
 * - `umask`, in octal. A shell with no coprocess leaves this, `stdin`, `stdout`, `stderr` and `columns` to the client,
 *   which adds `rows`.
 * - `CC_SHELL_CLAUDE_ALIAS`, the text of the user's alias for claude
 * - the settings' variables, in upper case, and a `word` for each argument
 */
export function parseShellRequest(bytes: Buffer): ShellRequest | undefined {
  const boundary = bytes.indexOf(ENVIRONMENT);
  const pairs = pairsIn(bytes.subarray(0, Math.max(boundary, 0)));
  const fields = Object.fromEntries(pairs);
  const number = (key: string): number => Number(fields[key]) || 0;
  const flag = (key: string): boolean => fields[key] === "1";
  const all = (wanted: string): string[] => pairs.filter(([key]) => key === wanted).map(([, value]) => value);
  const { name, shell, cwd, running } = fields;
  const op = OPERATIONS.find((known) => known === fields.op);
  const stdin = STDIN_KINDS.find((known) => known === fields.stdin);
  if (number("version") !== SNIPPET_VERSION || !op || !stdin || !name || !shell || cwd === undefined) return undefined;

  const pid = number("pid");
  const owner = number("owner");
  const interactive = flag("interactive");
  const variables = variablesIn(pairs);
  const terminal = { stdoutIsTerminal: flag("stdout"), stderrIsTerminal: flag("stderr"), columns: number("columns") };
  const direct = pid === owner;
  const atPrompt = (op === "ask" || op === "ran") && interactive && flag("stdout") && direct;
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
    returns: flag("returns"),
    hints: number("hints") || undefined,
    args: all("word"),
    env: environmentIn(bytes.subarray(boundary + ENVIRONMENT.length), shell, fields.umask),
    variables,
    display: { ...displayOf(terminal, variables), rows: number("rows") || undefined },
    lines: enteredLinesIn(pairs),
    commandLine:
      running === undefined
        ? undefined
        : {
            text: running,
            before: number("before"),
            direct,
            afterPrivate: flag("private"),
            prompt: fields.prompt,
            secrets: secretsIn(pairs),
            meaning: fields.meaning,
          },
    editable: atPrompt && (shell.startsWith("zsh") || flag("fills")),
    recallable: atPrompt && running !== undefined,
  };
}

/** The reply to a `describe` frame: any `secret` fields, perhaps a `meaning`, and then the prompt. */
export function parseDescription(description: string): Description {
  const start = description.lastIndexOf("\0") + 1;
  const pairs = pairsIn(Buffer.from(description.slice(0, start)));
  return { prompt: description.slice(start), secrets: secretsIn(pairs), meaning: Object.fromEntries(pairs).meaning };
}

function secretsIn(pairs: [string, string][]): [string, string][] {
  return pairs.filter(([key]) => key === "secret").map(([, variable]) => pairOf(variable));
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
    .map(pairOf);
}

function pairOf(field: string): [string, string] {
  return [field.slice(0, field.indexOf("=")), field.slice(field.indexOf("=") + 1)];
}

/** A shell's variables are the upper-case keys. */
export function variablesIn(pairs: [string, string][]): Record<string, string> {
  return Object.fromEntries(pairs.filter(([key]) => /^[A-Z]/.test(key)));
}
