import { existsSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import type { Attachment, Message } from "../../claude/message.ts";
import { toAttachment } from "../../input/content.ts";
import type { FileSource } from "../../input/files.ts";
import { respellMentions } from "../../input/mentions.ts";
import { chunksOf, readAll } from "../../input/stream.ts";
import { toText } from "../../input/text.ts";
import { usageError } from "../../system/failure.ts";
import { parseJson } from "../../system/lines.ts";
import type { Call } from "../call/call.ts";

/** A schema is an argument of claude's, and Linux allows one 128 KiB. */
const LARGEST_SCHEMA_BYTES = 120_000;

/** The question with its files and stdin. Whatever is wrong with them is found before anything is sent. */
export async function gatherMessage(call: Call): Promise<Message> {
  const { request, options, screen } = call;
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const attachments = await gatherFiles(call, options.file, warn);
  const { text, literal } = questionOf(call);
  const bytes =
    request.stdin === "data" && !options["no-stdin"] ? await readAll(inputChunks(call), "stdin") : undefined;
  const piped = bytes?.length ? await toAttachment(bytes, undefined, warn) : undefined;
  // Only now is the terminal ours.
  for (const warning of warnings) screen.notice(warning);
  if (!text && piped?.kind === "text" && piped.text.trim())
    return { text: piped.text.replace(/\r?\n$/, ""), literal: true, attachments };
  if (piped && (piped.kind !== "text" || piped.text.trim())) attachments.push(piped);
  if (!text && attachments.length === 0 && !options.last)
    throw usageError(`there is no question; give one as words or on stdin. \`${request.name} --help\` says more`);
  return { text, literal, attachments };
}

export function questionOf({ words, literal, request }: Call): Pick<Message, "text" | "literal"> {
  const spelled = literal ? words : words.map((word) => respellMentions(word, request));
  // The REPL and `? ` put a space before a dash, so that it starts no option.
  const text = spelled.join(" ").replace(/^ (?=-)/, "");
  // claude would take "/tmp is full" for a command. With a space before it, its @mentions still count.
  const path = /^\/\S*/.exec(text)?.[0];
  const guarded = !literal && path !== undefined && (!/^\/[\w:-]+$/.test(path) || existsSync(path));
  if (guarded && text.includes("@")) return { text: ` ${text}`, literal };
  return { text: text.trim() ? text : "", literal: literal || guarded };
}

/**
 * Stdin, or a path such as <(command). Until it ends, the program that writes it may have a password prompt or a menu
 * on the terminal. So there a long wait is explained only when the user gives up on it.
 */
export async function* inputChunks({ asker, screen, signal, options }: Call, path?: string): AsyncGenerator<Buffer> {
  const waiting = `waiting for ${path ?? "stdin"} to end${path || options.each ? "" : "; -n leaves it unread"}`;
  let owed = false;
  try {
    yield* chunksOf(addAbortSignal(signal, asker.open(path)), () => {
      owed = screen.display.stderrIsTerminal;
      if (owed) asker.outlastInterrupt?.();
      else screen.notice(waiting);
    });
  } finally {
    if (owed && signal.aborted) screen.notice(`was still ${waiting}`);
  }
}

export async function gatherFiles(
  call: Call,
  patterns: string[] = [],
  warn?: FileSource["warn"],
): Promise<Attachment[]> {
  if (patterns.length === 0) return [];
  const source = fileSource(call, warn);
  const files = await (await import("../../input/files.ts")).readFiles(patterns, source);
  warnOfSpilledGlob(call, source.warn);
  return files;
}

/** The shell makes `-f a.txt b.txt c.txt` of an unquoted `-f *.txt`. */
function warnOfSpilledGlob({ words, literal, options, request: { cwd, args } }: Call, warn: FileSource["warn"]): void {
  const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
  const attached = options.file?.at(-1) ?? "";
  const end = words.findIndex((word) => !isFile(resolve(cwd, word)));
  const names = words.slice(0, end < 0 ? undefined : end);
  if (literal || names.length === 0 || !args.at(-words.length - 1)?.endsWith(attached)) return;
  const others = names.length === 1 ? `${names[0]} is` : `${names[0]} and ${names.length - 1} more are`;
  const glob = join(dirname(attached), `*${extname(attached)}`);
  warn(`-f attached only ${attached}, and ${others} part of the question. Quote a glob, as in -f '${glob}'`);
}

export async function gatherSchema(call: Call): Promise<string | undefined> {
  const given = call.options.schema;
  if (given === undefined) return undefined;
  const inline = /^\s*[{[]/.test(given);
  const source = fileSource(call);
  const text = inline
    ? given
    : toText(await (await import("../../input/files.ts")).readBytes(given, source), given, source.warn);
  const schema = parseJson(text);
  const label = inline ? "--schema" : given;
  if (typeof schema !== "object" || schema === null || Array.isArray(schema)) {
    throw usageError(
      `${label} is not ${schema === undefined ? "valid JSON" : "a JSON object"}; a schema looks like {"type":"object","properties":{…}}`,
    );
  }
  const compact = JSON.stringify(schema);
  if (Buffer.byteLength(compact) > LARGEST_SCHEMA_BYTES)
    throw usageError(`${label} is over the limit of ${LARGEST_SCHEMA_BYTES} bytes`);
  return compact;
}

function fileSource(call: Call, warn: FileSource["warn"] = (message) => call.screen.notice(message)): FileSource {
  const { cwd, env } = call.request;
  return { cwd, env, open: (path) => inputChunks(call, path), warn };
}
