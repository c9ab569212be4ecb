// Commands and their output as they go with a question.
import type { Attachment } from "../../claude/message.ts";
import { excerpt } from "../../context/excerpt.ts";
import type { Reading } from "../../context/output.ts";
import { clip } from "../../render/ansi.ts";
import type { Call } from "../call/call.ts";
import type { ShellSession } from "../session/shell-session.ts";
import { type Capture, capture } from "./capture.ts";
import type { Subject } from "./choose.ts";

const LINE_BYTES = 2000;
export const OUTPUT_BYTES = 16_000;
/** For the output of all the commands of one question. */
const TOTAL_BYTES = 64_000;

/** A command as it may leave: masked, and cut to size. */
export interface Account extends Pick<Capture, "reading" | "withheld"> {
  line: string;
  attachment: Attachment;
  /** Says what goes with the question. */
  remark: string;
}

/** So that what /last showed is what is sent, however the screen has moved on. */
const lastRead = new WeakMap<ShellSession, { numbers: string; accounts: Account[] }>();

export async function accountOf(call: Call, subject: Subject): Promise<Account> {
  return (await accountsOf(call, [subject]))[0] as Account;
}

/** For commands that end with the last one. */
export async function accountsOf(call: Call, subjects: Subject[]): Promise<Account[]> {
  const numbers = subjects.map(({ number }) => number).join();
  const known = lastRead.get(call.session);
  if (known?.numbers === numbers) return known.accounts;

  const captures = await capture(call, subjects);
  const accounts = accountsFor(captures);
  const isWorthKeeping = subjects.every(({ number }) => number) && captures.some(({ reading }) => "text" in reading);
  if (isWorthKeeping) lastRead.set(call.session, { numbers, accounts });
  return accounts;
}

export function accountsFor(captures: Capture[]): Account[] {
  const bytes = fairShare(captures.map(({ reading }) => ("text" in reading ? Buffer.byteLength(reading.text) : 0)));
  return captures.map((one, index) => accountFor(one, bytes, index === captures.length - 1));
}

/** The most that one output may take. What the short ones leave goes to the long ones. */
export function fairShare(sizes: number[]): number {
  let room = TOTAL_BYTES;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(room / (sizes.length - index));
    if (size > share) return Math.min(share, OUTPUT_BYTES);
    room -= size;
  }
  return OUTPUT_BYTES;
}

function accountFor({ subject, reading: whole, withheld }: Capture, bytes: number, isLast: boolean): Account {
  const line = excerpt(subject.line, LINE_BYTES);
  const reading = "text" in whole ? { ...whole, text: excerpt(whole.text, bytes, whole.lostBytes) } : whole;
  const wasCut = "text" in whole && Buffer.byteLength(whole.text) > bytes;
  const facts = [
    // With this, claude can ask for the lines that were left out.
    ...(wasCut && subject.number ? [`Number ${subject.number} of the recent commands.`] : []),
    ...factsOf(subject, isLast ? "Last command" : "Earlier command"),
    "text" in reading ? describeOutput(reading) : (withheld ?? UNREAD),
  ];
  const named = `${quoted(line)} (status ${subject.status})`;
  return {
    line,
    reading,
    withheld,
    attachment: { kind: "text", tag: "terminal", text: facts.join("\n") },
    remark: "text" in reading ? `with the output of ${named}` : `with ${named}, but no output: ${reading.unavailable}`,
  };
}

export const UNREAD = "Its output could not be read from the terminal. If you need it, ask to run the command again.";

export function factsOf({ line, status, seconds, directory }: Subject, label: string): string[] {
  return [
    `${label} in the user's shell: ${excerpt(line, LINE_BYTES)}`,
    `Exit status: ${status}`,
    ...(seconds === undefined ? [] : [`Duration: ${durationOf(seconds)}`]),
    ...(directory ? [`Directory: ${directory}`] : []),
  ];
}

export function durationOf(seconds: number): string {
  return `${Number(seconds.toFixed(seconds < 10 ? 2 : 0))} s`;
}

/** A command line, short enough for a line of ours that names it. */
export function quoted(line: string): string {
  return `\`${clip(line.replaceAll("\n", " ↵ "), 48)}\``;
}

export function describeOutput({ text, partial }: Extract<Reading, { text: string }>): string {
  if (!text) return "It printed nothing.";
  return `${partial ? "The terminal's last lines, since the start of its output is gone" : "Its output"}:\n${text}`;
}
