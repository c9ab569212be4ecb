import * as z from "zod/mini";
import { usageError } from "./failure.ts";
import { readIfPresent, writeAtomically } from "./files.ts";
import { parseJson } from "./lines.ts";

export const STATE_VERSION = 1;
const versioned = z.object({ version: z.number() });

/** Reads one of our own files. One that we cannot understand is reported and left as it is. */
export function readState<T>(path: string, schema: z.ZodMiniType<T>): T | undefined {
  const text = readIfPresent(path);
  return text === undefined ? undefined : parseState(path, text, schema);
}

export function parseState<T>(path: string, text: string, schema: z.ZodMiniType<T>): T {
  const json = parseJson(text);
  const version = versioned.safeParse(json).data?.version;
  if (version !== undefined && version > STATE_VERSION) {
    throw usageError(`${path} was written by a newer cc-shell; upgrade cc-shell to use it`);
  }
  const parsed = schema.safeParse(json);
  if (version === undefined || !parsed.success) throw usageError(`${path} is damaged; repair it or move it away`);
  return parsed.data;
}

/** What a crash or a full disk leaves of a file: nothing that a person could repair. */
export function isBlank(path: string): boolean {
  return /^[\s\0]*$/.test(readIfPresent(path) ?? "");
}

export function writeState(path: string, state: object): void {
  writeAtomically(path, `${JSON.stringify({ version: STATE_VERSION, ...state })}\n`);
}
