import type { ToolReply } from "../../claude/own-server.ts";
import { excerpt } from "../../context/excerpt.ts";
import type { Reading } from "../../context/output.ts";
import { Failure } from "../../system/failure.ts";
import { type Capture, capture, describeShell, masked } from "../context/capture.ts";
import { hasFailed, recentSubjects, type Subject } from "../context/choose.ts";
import { describeOutput, factsOf, OUTPUT_BYTES, quoted, UNREAD } from "../context/last-command.ts";
import { share } from "./share.ts";
import type { ToolUse } from "./use.ts";

interface Input {
  command?: string;
  number?: number;
  from?: number;
  to?: number;
}

export function output(use: ToolUse): Promise<ToolReply> {
  const input: Input = use.tool.input;
  return share(use, async () => {
    const [captured] = await capture(use.call, [await chosenBy(use, input)], true);
    const { subject, reading, withheld } = captured as Capture;
    const body = "text" in reading ? partOf(reading, input) : (withheld ?? UNREAD);
    return {
      what: "text" in reading ? `the output of ${quoted(subject.line)}` : `the status of ${quoted(subject.line)}`,
      lack: "text" in reading ? undefined : `no output: ${reading.unavailable}`,
      text: [...factsOf(subject, "Command"), body].join("\n"),
      isAboutFailure: hasFailed(subject),
      holdsData: true,
    };
  });
}

async function chosenBy({ call }: ToolUse, { number, command = "" }: Input): Promise<Subject> {
  const subjects = recentSubjects(call.request).filter((one) => number === undefined || one.number === number);
  const wanted = number === undefined ? command.trim() : "";
  // The masked line is searched, or claude could guess a secret from which searches succeed.
  const shell = await describeShell(call);
  const lineOf = (subject: Subject): string => masked(subject, shell).line;
  const chosen =
    subjects.findLast((one) => `${lineOf(one)} `.startsWith(`${wanted} `)) ??
    subjects.findLast((one) => lineOf(one).includes(wanted));
  if (chosen) return chosen;
  throw new Failure(wanted || number !== undefined ? "no recent command matches that" : "there is no recent command");
}

/** As many whole lines of the range as fit. With no range, the head and the tail. */
export function partOf(reading: Extract<Reading, { text: string }>, { from, to }: Input): string {
  const lines = reading.text.split("\n");
  if (!reading.text || (from === undefined && to === undefined)) {
    const text = excerpt(reading.text, OUTPUT_BYTES, reading.lostBytes);
    const size =
      text === reading.text
        ? ""
        : `It printed ${reading.lostBytes ? "more than the kept " : ""}${lines.length} lines.\n`;
    return size + describeOutput({ ...reading, text });
  }
  const first = from ?? 1;
  if (first < 1 || first > Math.min(to ?? Infinity, lines.length))
    return `There are no such lines. Its output has lines 1 to ${lines.length}.`;
  let room = OUTPUT_BYTES;
  const given = lines
    .slice(first - 1, to)
    .filter((line, index) => (room -= Buffer.byteLength(line) + 1) >= 0 || index === 0);
  const source = reading.partial || reading.lostBytes ? "what is left of its output" : "its output";
  const heading = `Lines ${first} to ${first + given.length - 1} of the ${lines.length} of ${source}:`;
  return `${heading}\n${excerpt(given.join("\n"), OUTPUT_BYTES)}`;
}
