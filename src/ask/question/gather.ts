import { existsSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import type { Attachment, Message } from "../../claude/message.ts";
import type { InputFolder } from "../../conversation/input-folders.ts";
import type { FileSource } from "../../input/files.ts";
import { Intake } from "../../input/intake.ts";
import { respellMentions } from "../../input/mentions.ts";
import { toText, type Warn } from "../../input/text.ts";
import { usageError } from "../../system/failure.ts";
import { parseJson } from "../../system/lines.ts";
import { TEXTS } from "../briefing/texts.ts";
import type { Call } from "../call/call.ts";
import { needsInputFolder } from "../call/exposure.ts";
import { trailingOptionOf } from "../options/trailing.ts";
import { inputChunks, wholeStdin } from "./stdin.ts";

/** A schema is an argument of claude's, and Linux allows one 128 KiB. */
const LARGEST_SCHEMA_BYTES = 120_000;

/** The question with its files and stdin. Whatever is wrong with them is found before anything is sent. */
export async function gatherMessage(call: Call): Promise<Message> {
  const { request, options } = call;
  const { text, literal } = questionOf(call);
  const readsStdin = request.stdin === "data" && !options["no-stdin"];
  const attachments = await gatherFiles(call, options.file, readsStdin);
  const piped = attachments.find(({ name }) => name === undefined);
  const others = attachments.filter((one) => one !== piped);
  const message = { text, literal, attachments };
  if (!text && piped?.kind === "text" && !needsInputFolder(call, { ...message, attachments: [piped] }))
    return { text: piped.text.replace(/\r?\n$/, ""), literal: true, attachments: others };
  if (!text && attachments.length === 0 && !options.last)
    throw usageError(`there is no question; give one as words or on stdin. \`${request.name} --help\` says more`);
  // claude would otherwise guess, and a script would act on that. A large input has taken the name of its first file.
  if (options.if && readsStdin && !piped && !call.inputs.isInUse)
    attachments.push({ kind: "text", tag: "system-reminder", text: TEXTS.emptyInput });
  return message;
}

export function tellOfTrailingOption(call: Call): void {
  const option = trailingOptionOf(call);
  // Any answer would give status 0, which the script would take for a yes.
  if (option === "--if" && !call.options.if)
    throw usageError("--if must come before the question. To ask about it, put -- before the question");
  if (option) call.screen.notice(`${option} was taken as text, since options come before the question`);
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

export async function gatherFiles(call: Call, patterns: string[] = [], withStdin = false): Promise<Attachment[]> {
  if (patterns.length === 0 && !withStdin) return [];
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const intake = new Intake(folderOf(call), warn);
  const attachments = await intake.collect(async () => {
    if (patterns.length > 0) {
      await (await import("../../input/files.ts")).takeMatches(patterns, fileSource(call), intake);
      warnOfSpilledGlob(call, warn);
    }
    if (withStdin) await intake.take(wholeStdin(call));
  });
  // Only now is the terminal ours.
  for (const warning of warnings) call.screen.notice(warning);
  return attachments;
}

/** A question with no tools could not read a file. */
export function folderOf({ options, inputs }: Call): InputFolder | undefined {
  return options.lean || options.command ? undefined : inputs;
}

/** The shell makes `-f a.txt b.txt c.txt` of an unquoted `-f *.txt`. */
function warnOfSpilledGlob({ words, literal, options, request: { cwd, args } }: Call, warn: Warn): void {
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
  const warn = (message: string): void => void call.screen.notice(message);
  const text = inline
    ? given
    : toText(await (await import("../../input/files.ts")).readBytes(given, fileSource(call)), given, warn);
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

function fileSource(call: Call): FileSource {
  const { cwd, env } = call.request;
  return { cwd, env, signal: call.signal, open: (path) => inputChunks(call, path) };
}
