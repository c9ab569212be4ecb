import { realpathSync, statSync } from "node:fs";
import type { Launch, Mode } from "../../claude/launch.ts";
import { claudeOfAlias } from "../../claude/locate.ts";
import type { Conversation, Prompts } from "../../conversation/conversation.ts";
import type { ConversationRecord } from "../../conversation/store.ts";
import type { Request } from "../../protocol/request.ts";
import type { ContextMode, Settings } from "../../settings/definitions.ts";
import { expandPath, whyMisnamed } from "../../settings/paths.ts";
import { readRole, readSystemFile } from "../../settings/prompts.ts";
import { headOf } from "../../settings/repository.ts";
import { readSettings } from "../../settings/settings.ts";
import { causeOf, codeOf, usageError } from "../../system/failure.ts";
import { isWithin } from "../../system/files.ts";
import { findProgram } from "../../system/find-program.ts";
import { isSideQuestion, type Options } from "../options/parse.ts";
import type { ShellSession } from "../session/shell-session.ts";
import { LEAN_PROMPT } from "./lean.ts";
import { withShorterListing } from "./skill-list.ts";
import { type Surroundings, surroundingsOf } from "./surroundings.ts";

/** Where a question goes, and what its claude must have been given. */
export interface Route extends Omit<Surroundings, "launch"> {
  launch: Launch;
  idleMs: number;
  context: ContextMode;
  prompts: Prompts;
  /** Whether claude is told of the user's situation. */
  briefing: boolean;
  /** Whether the terminal is to call the user back. */
  notify: boolean;
  /** None for a side question. */
  conversation: Conversation | undefined;
  /** For /retry: undoes the exchange whose place the question takes. */
  makeRoom?: () => void;
}

/** Names, for claude's tools, the chats whose turn they run in. */
const HELD = "CC_SHELL_HELD_CHATS";

export async function routeFor(
  session: ShellSession,
  request: Request,
  options: Options,
  schema?: string,
): Promise<Route> {
  const { env } = request;
  const settings = await settingsFor(session, request);
  const { cwd, inode } = directoryOf(request);
  const roles = options.role?.map((role) => readRole(role, env)) ?? [];
  const extra = [...roles, ...(options.system ?? [])].filter(Boolean).join("\n\n") || undefined;
  const standing = (): string | undefined => readSystemFile(settings.system_file, cwd, env);
  const lean = options.command || options.lean ? LEAN_PROMPT : undefined;
  const side = isSideQuestion(options, request);

  const surroundings = surroundingsOf(settings, options, cwd, env);
  const launch: Launch = {
    ...surroundings.launch,
    engine: settings.engine,
    bin: programOf(settings, request),
    cwd,
    inode,
    env,
    appendedPrompt: side ? [lean ? undefined : standing(), extra].filter(Boolean).join("\n\n") || undefined : undefined,
    leanPrompt: lean,
    schema,
    side,
    branch: side && !lean ? headOf(cwd) : undefined,
    // By the shell and not by the asker, or a program that joins its conversation would cost a restart.
    ownTools: !side && session.hasPrompt ? session.setup.ownTools : undefined,
  };
  if (side && !lean && settings.briefing)
    launch.settings = withShorterListing(launch.settings, surroundings.claudesSettings);
  const conversation = side ? undefined : session.conversation(env, options.chat);
  const record = conversation?.store.record;
  launch.effort = options.effort ?? record?.effort ?? launch.effort;
  launch.inputFolders = record?.inputs;
  if (!lean) launch.mode = options.plan ? "plan" : modeIn(cwd, session.state.mode, record);
  if (conversation?.name !== undefined) markHeld(launch, conversation);
  return {
    ...surroundings,
    launch,
    idleMs: settings.idle_minutes * 60_000,
    context: settings.context,
    prompts: { standing, extra },
    briefing: settings.briefing,
    notify: settings.notify,
    conversation,
  };
}

/** With what /model and /tools changed. */
export async function settingsFor(session: ShellSession, { variables, env }: Request): Promise<Settings> {
  const settings = await readSettings(variables, env);
  const { model = settings.model, tools = settings.allowed_tools } = session.state;
  return { ...settings, model, allowed_tools: tools, engine: session.setup.withoutHelper ? "cold" : settings.engine };
}

/** The shell's mode, unless the conversation has had all edits in this directory approved. */
export function modeIn(
  cwd: string,
  shells: Mode | undefined,
  record: ConversationRecord | undefined,
): Mode | undefined {
  const approved = record?.editsApprovedIn?.some((directory) => isWithin(cwd, directory));
  return approved && shells !== "plan" && shells !== "auto" ? "acceptEdits" : shells;
}

/** The user's alias for claude counts only when neither a setting nor PATH gives one. */
export function programOf(
  { claude_bin: bin }: Settings,
  { cwd, env, variables }: Pick<Request, "cwd" | "env"> & Partial<Pick<Request, "variables">>,
): string {
  const alias = bin === "claude" && variables?.CC_SHELL_CLAUDE_ALIAS;
  if (alias && !findProgram(bin, env.variables.PATH, cwd)) return claudeOfAlias(alias, env.variables) ?? bin;
  return bin.startsWith("~/") ? expandPath(bin, cwd, env) : bin;
}

export function directoryOf({ cwd }: Request): { cwd: string; inode: number } {
  try {
    const real = realpathSync.native(cwd);
    const stats = statSync(real);
    if (stats.isDirectory()) return { cwd: real, inode: stats.ino };
  } catch (error) {
    const misnamed =
      whyMisnamed(cwd) && "has a name that is not valid UTF-8, and claude cannot run there; rename it, or";
    const why = codeOf(error) === "ENOENT" ? (misnamed ?? "no longer exists;") : `cannot be used (${causeOf(error)});`;
    throw usageError(`the directory ${cwd} ${why} cd to another and ask again. The conversation is kept`);
  }
  throw usageError(`${cwd} is not a directory`);
}

function markHeld(launch: Launch, { name, store }: Conversation): void {
  const held = launch.env.variables[HELD]?.split("\n") ?? [];
  if (held.includes(store.directory)) {
    throw usageError(`this runs inside a turn of the chat ${name}, and would wait for that turn for ever; use --once`);
  }
  launch.env = { ...launch.env, variables: { ...launch.env.variables, [HELD]: [...held, store.directory].join("\n") } };
}
