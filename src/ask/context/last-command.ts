import type { Attachment } from "../../claude/message.ts";
import { excerpt } from "../../context/excerpt.ts";
import { mask } from "../../context/mask.ts";
import { type Reading, readOutput } from "../../context/output.ts";
import { parseDescription } from "../../protocol/shell-request.ts";
import { clip } from "../../render/ansi.ts";
import type { Call } from "../call/call.ts";
import type { ShellSession } from "../session/shell-session.ts";
import type { Subject } from "./choose.ts";
import { credentialNamedBy, credentialShownIn } from "./credential-files.ts";

const LINE_BYTES = 2000;
/** These print earlier command lines, or let one go on. */
const SHOWS_OTHERS = /(^|[;&|(])\s*(%|(fg|bg|jobs|wait|history|fc)([\s;&|)]|$))/;

/** A command as it may leave: masked, and cut to size. */
export interface Account {
  line: string;
  reading: Reading;
  /** Tells claude why it gets no output, if that is kept from it on purpose. */
  withheld?: string;
  attachment: Attachment;
  /** Says what goes with the question. */
  remark: string;
}

/** So that what /last showed is what is sent, however the screen has moved on. */
const lastRead = new WeakMap<ShellSession, { number: number; account: Account }>();

export async function accountOf(call: Call, subject: Subject): Promise<Account> {
  const { session, request, asker } = call;
  const known = lastRead.get(session);
  if (known && known.number === subject.number) return known.account;

  const description = await asker.describePrompt?.();
  const { prompt, secrets = [] } =
    description === undefined ? (request.commandLine ?? {}) : parseDescription(description);
  const variables = [...Object.entries(request.env.variables), ...secrets];
  const line = excerpt(mask(subject.line, { variables }), LINE_BYTES);
  const directory = subject.directory && mask(subject.directory, { variables });
  const shown = { ...subject, line, directory };

  const withhold = (why: string): Account =>
    accountFor(
      shown,
      { unavailable: why },
      `Its output is withheld, since ${why}. Do not try to get at that file's contents.`,
    );
  const named = credentialNamedBy(subject, request);
  if (named) return withhold(`it names the credential file ${named}`);
  const whole = await outputOf(call, subject, prompt);
  if (!("text" in whole)) return accountFor(shown, whole);
  const printed = credentialShownIn(whole.text, request);
  if (printed) return withhold(`it printed the credential file ${printed}`);
  const account = accountFor(shown, { ...whole, text: excerpt(mask(whole.text, { variables, line: subject.line })) });
  if (subject.number !== undefined) lastRead.set(session, { number: subject.number, account });
  return account;
}

function accountFor({ line, status, seconds, directory }: Subject, reading: Reading, withheld?: string): Account {
  const facts = [
    `Last command in the user's shell: ${line}`,
    `Exit status: ${status}`,
    ...(seconds === undefined ? [] : [`Duration: ${Number(seconds.toFixed(seconds < 10 ? 2 : 0))} s`]),
    ...(directory ? [`Directory: ${directory}`] : []),
    "text" in reading
      ? describeOutput(reading)
      : (withheld ?? "Its output could not be read from the terminal. If you need it, ask to run the command again."),
  ];
  const named = `\`${clip(line, 48)}\` (status ${status})`;
  return {
    line,
    reading,
    withheld,
    attachment: { kind: "text", tag: "terminal", text: facts.join("\n") },
    remark: "text" in reading ? `with the output of ${named}` : `with ${named}, but no output: ${reading.unavailable}`,
  };
}

export function describeOutput({ text, partial }: Extract<Reading, { text: string }>): string {
  if (!text) return "It printed nothing.";
  return `${partial ? "The terminal's last lines, since the start of its output is gone" : "Its output"}:\n${text}`;
}

async function outputOf({ request, signal }: Call, subject: Subject, prompt: string | undefined): Promise<Reading> {
  const { joinedBy, since } = subject;
  const { commandLine, owner = 0, display, env } = request;
  const afterPrivate = commandLine?.afterPrivate ?? true;
  if (afterPrivate && SHOWS_OTHERS.test(subject.line)) return { unavailable: "it may show a private command" };
  const running = commandLine?.text ?? "";
  return readOutput({
    line: joinedBy ? running : subject.line,
    running: Boolean(joinedBy),
    since: since ? [...since, running] : [],
    prompt,
    afterPrivate,
    shellPid: owner,
    columns: display.columns,
    env,
    signal,
  });
}
