// Everything that the shell gives about a command passes through here, and leaves without its secrets.
import { mask } from "../../context/mask.ts";
import { type Reading, readScrollback, type Scrollback } from "../../context/output.ts";
import type { Description } from "../../protocol/request.ts";
import type { Call } from "../call/call.ts";
import type { Subject } from "./choose.ts";
import { credentialNamedBy, credentialShownIn } from "./credential-files.ts";

/** These print earlier command lines, or let one go on. */
const SHOWS_OTHERS = /(^|[;&|(])\s*(%|(fg|bg|jobs|wait|history|fc)([\s;&|)]|$))/;

/** A command and all that it printed, masked but not yet cut. */
export interface Capture {
  subject: Subject;
  reading: Reading;
  /** Tells claude why it gets no output, if that is kept from it on purpose. */
  withheld?: string;
}

export interface DescribedShell extends Description {
  /** `line` is the command line that printed the text. */
  mask: (text: string, line?: string) => string;
}

export async function describeShell({ asker, request }: Call, name?: string): Promise<DescribedShell> {
  const { prompt, meaning, secrets = [] } = (await asker.describeShell?.(name)) ?? request.commandLine ?? {};
  const variables = [...Object.entries(request.env.variables), ...secrets];
  return { prompt, meaning, mask: (text, line) => mask(text, { variables, line }) };
}

export function masked(subject: Subject, shell: DescribedShell): Subject {
  const { line, directory } = subject;
  return { ...subject, line: shell.mask(line), directory: directory && shell.mask(directory) };
}

/** With `midTurn`, claude has been answering for a while. */
export async function capture(call: Call, subjects: Subject[], midTurn = false): Promise<Capture[]> {
  const { request, signal } = call;
  const { owner: shellPid = 0, display, env, commandLine } = request;
  const shell = await describeShell(call);
  const afterPrivate = commandLine?.afterPrivate ?? true;
  const { prompt } = shell;
  const scrollback = await readScrollback({ prompt, afterPrivate, shellPid, columns: display.columns, env, signal });

  const read = async (subject: Subject): Promise<Reading> =>
    afterPrivate && SHOWS_OTHERS.test(subject.line)
      ? { unavailable: "it may show a private command" }
      : outputOf(call, subject, scrollback, midTurn);
  const captures: Capture[] = [];
  // One at a time, since laying out a long recording takes memory.
  for (const subject of subjects) captures.push(await guarded(call, shell, subject, read));
  return captures;
}

export async function guarded(
  { request }: Call,
  shell: DescribedShell,
  subject: Subject,
  read: (subject: Subject) => Reading | Promise<Reading>,
): Promise<Capture> {
  const guardedReading = async (): Promise<Omit<Capture, "subject">> => {
    const named = credentialNamedBy(subject, request);
    if (named) return withholding(`it names the credential file ${named}`);
    const whole = await read(subject);
    if (!("text" in whole)) return { reading: whole };
    const printed = credentialShownIn(whole.text, request);
    if (printed) return withholding(`it printed the credential file ${printed}`);
    return { reading: { ...whole, text: shell.mask(whole.text, subject.line) } };
  };
  return { subject: masked(subject, shell), ...(await guardedReading()) };
}

function withholding(why: string): Omit<Capture, "subject"> {
  const withheld = `Its output is withheld, since ${why}. Do not try to get at that file's contents.`;
  return { reading: { unavailable: why }, withheld };
}

async function outputOf(
  { request, session }: Call,
  subject: Subject,
  scrollback: Scrollback,
  midTurn: boolean,
): Promise<Reading> {
  const { joinedBy, since, number = 0 } = subject;
  const running = request.commandLine?.text ?? "";
  const justEnded = request.op === "ran" && since?.length === 0;
  const reading = await scrollback({
    number: subject.number,
    line: joinedBy ? running : subject.line,
    running: Boolean(joinedBy) || justEnded,
    since: since ? [...since, running] : [],
    justEnded,
    midTurn,
  });
  // What claude says next will stand right below the output, with no prompt to show where that ends.
  const { printedLines } = session.lines;
  if (justEnded && !midTurn) printedLines.set(number, "text" in reading ? lineCountOf(reading.text) : undefined);
  if (!("text" in reading) || !printedLines.has(number)) return reading;
  if (printedLines.get(number) === undefined) return { unavailable: "its output cannot be told from claude's answer" };
  return { ...reading, text: reading.text.split("\n", printedLines.get(number)).join("\n") };
}

function lineCountOf(text: string): number {
  return text ? text.split("\n").length : 0;
}
