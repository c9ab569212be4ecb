import type { Attachment } from "../../claude/message.ts";
import { excerpt } from "../../context/excerpt.ts";
import { mask } from "../../context/mask.ts";
import { type Reading, readOutput } from "../../context/output.ts";
import { clip } from "../../render/ansi.ts";
import type { Call } from "../call/call.ts";
import type { ShellSession } from "../session/shell-session.ts";
import type { Subject } from "./choose.ts";

const LINE_BYTES = 2000;
/** These print earlier command lines, or let one go on. */
const SHOWS_OTHERS = /(^|[;&|(])\s*(%|(fg|bg|jobs|wait|history|fc)([\s;&|)]|$))/;

/** A command as it may leave: masked, and cut to size. */
export interface Account {
  line: string;
  reading: Reading;
  attachment: Attachment;
  /** Says what goes with the question. */
  remark: string;
}

/** So that what /last showed is what is sent, however the screen has moved on. */
const lastRead = new WeakMap<ShellSession, { number: number; reading: Reading }>();

export async function accountOf(call: Call, subject: Subject): Promise<Account> {
  const { status, seconds, directory } = subject;
  const line = excerpt(mask(subject.line), LINE_BYTES);
  const reading = await outputOf(call, subject);
  const facts = [
    `Last command in the user's shell: ${line}`,
    `Exit status: ${status}`,
    ...(seconds === undefined ? [] : [`Duration: ${Number(seconds.toFixed(seconds < 10 ? 2 : 0))} s`]),
    ...(directory ? [`Directory: ${directory}`] : []),
    "text" in reading
      ? describeOutput(reading)
      : "Its output could not be read from the terminal. If you need it, ask to run the command again.",
  ];
  const named = `\`${clip(line, 48)}\` (status ${status})`;
  return {
    line,
    reading,
    attachment: { kind: "text", tag: "terminal", text: facts.join("\n") },
    remark: "text" in reading ? `with the output of ${named}` : `with ${named}, but no output: ${reading.unavailable}`,
  };
}

export function describeOutput({ text, partial }: Extract<Reading, { text: string }>): string {
  if (!text) return "It printed nothing.";
  return `${partial ? "The terminal's last lines, since the start of its output is gone" : "Its output"}:\n${text}`;
}

async function outputOf({ session, request, asker, signal }: Call, subject: Subject): Promise<Reading> {
  const { number, joinedBy, since } = subject;
  const known = lastRead.get(session);
  if (known && known.number === number) return known.reading;
  const { commandLine, owner = 0, display, env } = request;
  const afterPrivate = commandLine?.afterPrivate ?? true;
  if (afterPrivate && SHOWS_OTHERS.test(subject.line)) return { unavailable: "it may show a private command" };
  const running = commandLine?.text ?? "";
  const whole = await readOutput({
    line: joinedBy ? running : subject.line,
    running: Boolean(joinedBy),
    since: since ? [...since, running] : [],
    prompt: commandLine?.prompt ?? (await asker.describePrompt?.()),
    afterPrivate,
    shellPid: owner,
    columns: display.columns,
    env,
    signal,
  });
  if (!("text" in whole)) return whole;
  const reading = { ...whole, text: excerpt(mask(whole.text)) };
  if (number !== undefined) lastRead.set(session, { number, reading });
  return reading;
}
