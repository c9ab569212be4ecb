import * as z from "zod/mini";
import type { Request } from "../ask/caller.ts";
import type { Environment } from "../claude/launch.ts";
import { displayOf } from "../render/ansi.ts";
import { environmentOf } from "../settings/environment.ts";
import { usageError } from "../system/failure.ts";
import { parseDeclarations } from "./declarations.ts";

/** Generated snippets are kept in files, so a helper must go on reading every version that was ever released. */
export const SNIPPET_VERSION = 1;

const flag = z.pipe(
  z.optional(z.string()),
  z.transform((value) => value === "1"),
);
const number = z.catch(z.coerce.number(), 0);
const fieldsSchema = z.object({
  version: z.literal(String(SNIPPET_VERSION)),
  op: z.enum(["ask", "widget", "open", "announce", "reply", "prewarm", "settle"]),
  name: z.string(),
  shell: z.string(),
  cwd: z.string(),
  pid: number,
  owner: number,
  interactive: flag,
  forked: flag,
  stdin: z.enum(["data", "terminal", "none"]),
  stdout: flag,
  stderr: flag,
  columns: number,
  status: number,
  line: z.optional(z.string()),
});

export interface ShellRequest extends Request {
  op: z.infer<typeof fieldsSchema>["op"];
  /** The shell or subshell that asks. */
  pid: number;
  /** The shell that loaded the snippet. */
  owner: number;
  interactive: boolean;
  /** It asks from a subshell on behalf of the shell, which will fetch the reply. */
  forked: boolean;
}

const ENVIRONMENT = "\0environment\0";
let lastEnvironment: { raw: Buffer; env: Environment } | undefined;

/** NUL-terminated `key=value` fields, then the field `environment`, then the exported variables. */
export function parseShellRequest(bytes: Buffer): ShellRequest {
  const boundary = bytes.indexOf(ENVIRONMENT);
  const pairs = pairsIn(bytes.subarray(0, Math.max(boundary, 0)));
  const fields = fieldsOf(pairs.filter(([key]) => key !== "word"));
  if (!fields)
    throw usageError(
      "the loaded snippet does not fit this cc-shell; generate it again with `cc-shell init`, and open a new shell",
    );

  const { stdout, stderr, columns, status, line, ...rest } = fields;
  const raw = bytes.subarray(boundary + ENVIRONMENT.length);
  if (!lastEnvironment?.raw.equals(raw)) {
    const exported = fields.shell.startsWith("bash") ? parseDeclarations(raw) : Object.fromEntries(pairsIn(raw));
    lastEnvironment = { raw: Buffer.from(raw), env: environmentOf(exported) };
  }
  const variables = variablesIn(pairs);
  return {
    ...rest,
    args: pairs.filter(([key]) => key === "word").map(([, word]) => word),
    env: lastEnvironment.env,
    variables,
    display: displayOf({ stdoutIsTerminal: stdout, stderrIsTerminal: stderr, columns }, variables),
    lastCommand: line ? { status, line } : undefined,
    editable:
      fields.op === "ask" &&
      fields.shell.startsWith("zsh") &&
      fields.interactive &&
      stdout &&
      fields.pid === fields.owner,
  };
}

let lastFields: { key: string; fields: z.infer<typeof fieldsSchema> | undefined } | undefined;

/** From one question to the next, mostly the words alone change. */
function fieldsOf(pairs: [string, string][]): z.infer<typeof fieldsSchema> | undefined {
  const key = JSON.stringify(pairs);
  if (lastFields?.key !== key) lastFields = { key, fields: fieldsSchema.safeParse(Object.fromEntries(pairs)).data };
  return lastFields.fields;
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
