// Which command a question is about. Every question comes through here, so the terminal is read elsewhere.
import { constants } from "node:os";
import type { Request } from "../../protocol/request.ts";
import { usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { COMMANDS_KEPT } from "../options/table.ts";
import { holdsPrivateCommand } from "./private-paste.ts";
import { commandsIn, type LastCommand, lastCommandIn } from "./shell-history.ts";

export interface Subject extends LastCommand {
  /** It stands before `ask` on the line that is running, and this separates them. */
  joinedBy?: string;
}

/** fish has no status for Ctrl+Z, and its snippet gives that of Linux everywhere. */
export const SUSPENDED = [128 + constants.signals.SIGTSTP, 148];
/** The user stopped it, or its reader did. */
const NO_FAILURE = [0, ...SUSPENDED, 128 + constants.signals.SIGINT, 128 + constants.signals.SIGPIPE];

export function hasFailed({ status }: Subject): boolean {
  return !NO_FAILURE.includes(status);
}

/** The commands that this shell remembers, but for private ones. The oldest comes first. */
export function recentSubjects(request: Request): Subject[] {
  const earlier = [...commandsIn(request.lines ?? [], request.name)];
  return [joinedCommand(request), ...earlier]
    .filter((subject): subject is Subject => Boolean(subject) && !holdsPrivateCommand(subject?.line ?? ""))
    .slice(0, COMMANDS_KEPT)
    .reverse();
}

/** For a user who has asked for the last one. */
export function requireSubject(request: Request, what: string): Subject {
  return subjectOf(request) ?? refuse(what);
}

/** The same for any number, the oldest first. Only where more than one is wanted are private ones passed over. */
export function requireSubjects(request: Request, count: number, what: string): Subject[] {
  const subjects = count === 1 ? [requireSubject(request, what)] : recentSubjects(request).slice(-count);
  return subjects.length > 0 ? subjects : refuse(what);
}

function refuse(what: string): never {
  throw usageError(
    `there is no last command. ${what} works at an interactive prompt, and never sends a command that was typed with a leading space`,
  );
}

/** The command that a plain question gets by itself, if the user has agreed or does so now. */
export function unaskedSubject(
  { session, request, options }: Call,
  { conversation, context }: Route,
): Subject | undefined {
  const { commandLine, stdin, display, name } = request;
  if (!commandLine?.direct || stdin !== "terminal" || !display.stdoutIsTerminal) return undefined;
  if (context === "never" || !conversation || options.bg) return undefined;
  const subject = subjectOf(request);
  if (!subject || (context !== "always" && !hasFailed(subject))) return undefined;
  if (callsUs(subject.line, name)) return undefined;
  if (subject.joinedBy)
    return subject.joinedBy === "||" && !/\bdo\s|(^|;)\s*(for|while)\s/.test(subject.line) ? subject : undefined;
  return isPlainQuestion(commandLine.text, name) && subject.number !== session.state.attached ? subject : undefined;
}

function subjectOf(request: Request): Subject | undefined {
  const joined = joinedCommand(request);
  const subject = joined === null ? lastCommandIn(request.lines ?? [], request.name) : joined;
  return subject && holdsPrivateCommand(subject.line) ? undefined : subject;
}

/** What stands before `ask` on the line that is running. Null if nothing does, and undefined if that is private. */
function joinedCommand({ commandLine, name, cwd }: Request): Subject | null | undefined {
  const { text = "", before = 0 } = commandLine ?? {};
  // To fish, "; or" is another ||.
  const joining = new RegExp(`(\\|\\||;\\s*or\\s|;)\\s*${name}(\\s|$)`);
  const joint = before === 0 || startsWithUs(text, name) ? null : joining.exec(text);
  if (!joint) return null;
  const line = text.slice(0, joint.index).trimEnd();
  return /^\S/.test(line)
    ? { line, status: before, directory: cwd, joinedBy: joint[1] === ";" ? ";" : "||" }
    : undefined;
}

/** Not from a loop, a list or a sourced file. It may come through an alias or a function. */
function isPlainQuestion(line: string, name: string): boolean {
  return startsWithUs(line, name) || /^(?!(source|\.|eval|repeat)\s)\S[^;&|\n]*$/.test(line);
}

function startsWithUs(line: string, name: string): boolean {
  return line.startsWith("? ") || `${line} `.startsWith(`${name} `);
}

function callsUs(line: string, name: string): boolean {
  return new RegExp(
    `(^|[|;&({\`\\n]|\\b(do|then|else|time|and|or|not|begin))[ \\t]*(${name}|cc-shell|cc_open|cc_close)($|[\\s;|)\`])`,
  ).test(line);
}
