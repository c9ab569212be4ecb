import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import type { BackgroundTask } from "../../claude/background.ts";
import type { OwnTool } from "../../claude/own-server.ts";
import { claudeHome } from "../../claude/transcript.ts";
import { Catalog } from "../../conversation/catalog.ts";
import { Conversation } from "../../conversation/conversation.ts";
import { SidePool } from "../../conversation/side-pool.ts";
import { Supply } from "../../conversation/supply/supply.ts";
import type { Environment } from "../../protocol/environment.ts";
import { lastingDirectoryFor, stateDirectory } from "../../settings/paths.ts";
import { makePrivateDirectory } from "../../system/files.ts";
import { unlessAborted } from "../../system/waiting.ts";
import { Jobs } from "./job-list.ts";
import { LineLog } from "./line-log.ts";
import type { QuestionResult } from "./question-result.ts";
import { Recent } from "./recent.ts";
import { type ConversationPointer, SavedState, type ShellState } from "./shell-state.ts";
import { addTaskJob } from "./task-job.ts";

export interface SessionSetup {
  /** Where a shell's state is kept for its next helper. A session without one lasts as long as its process. */
  directory?: string;
  socket?: string;
  /** The client holds it for one question, since the shell's helper cannot be reached. */
  withoutHelper?: boolean;
  onJobFinished?: () => void;
  /** For the conversations of an interactive shell. */
  ownTools?: OwnTool[];
  /** For a one-off: the shell whose warm claudes it may use for a side question. */
  lender?: ShellSession;
}

const SIDE_WORKERS = 4;
const WARM_CHATS = 3;

/** All that one shell owns: its conversations, side workers and jobs. */
export class ShellSession {
  readonly jobs: Jobs;
  readonly supply: Supply;
  readonly side: SidePool;
  /** The shell is interactive. */
  hasPrompt = false;
  /** What a plain question would get, as of the last question or command. */
  choices: { model: string; mode: string } | undefined;
  readonly lines = new LineLog();
  /** When claude last answered, and the named chat that it last answered in. */
  answeredAt: number | undefined;
  lastChat: string | undefined;
  /** Whatever holds the claudes of a running --each or --follow. */
  readonly pools = new Set<{ close(): Promise<void> }>();
  private readonly conversations = new Map<string, Conversation>();
  /** The directories of those that have been asked something, the least recently first. */
  private readonly used = new Set<string>();
  readonly saved = new SavedState();
  recent = new Recent();
  /** The directories below the state directory that hold this shell's state, and go with it. */
  readonly lastingDirectories = new Set<string>();

  constructor(readonly setup: SessionSetup = {}) {
    this.supply = setup.lender?.supply ?? new Supply();
    this.side = new SidePool(SIDE_WORKERS, this.supply, setup.lender?.side);
    if (setup.directory) this.saved.keepIn(setup.directory);
    this.jobs = new Jobs(setup.onJobFinished);
  }

  get state(): ShellState {
    return this.saved.current;
  }

  get busy(): boolean {
    return this.jobs.anyUncollected || [...this.conversations.values()].some(({ busy }) => busy);
  }

  update(change: ShellState): void {
    this.saved.update(change);
  }

  /** Before each request. A logout or a cleaner can take the runtime directory, so the state is kept here too. */
  keepStateFor(env: Environment): void {
    if (!this.setup.directory) return;
    const directory = lastingDirectoryFor(this.setup.directory, env);
    this.lastingDirectories.add(directory);
    this.saved.keepIn(directory);
  }

  noteResult({ report, problem }: QuestionResult, chat: string | undefined): void {
    if (!report.is_error) {
      this.answeredAt = Date.now();
      this.lastChat = chat ?? this.lastChat;
    }
    if (problem !== "login") return;
    // A claude that starts before the user has logged in again would fail in the same way.
    this.answeredAt = undefined;
    void this.supply.dismissAll();
  }

  /** `tell` returns whether the user saw it. */
  tellOnce(topic: string, tell: () => boolean): void {
    const told = this.state.told ?? [];
    if (!told.includes(topic) && tell()) this.update({ told: [...told, topic] });
  }

  catalog(env: Environment): Catalog {
    return new Catalog(stateDirectory(env));
  }

  /** The named chat, or else this shell's conversation. */
  conversation(env: Environment, chat?: string): Conversation {
    if (chat !== undefined) return this.open(this.catalog(env).directoryOf(chat), chat);
    const { directory, name } = this.pointerFor(env) ?? this.begin(env);
    const conversation = this.open(directory, name);
    const { id, movedTo } = conversation.store.record;
    if (id || !movedTo) return conversation;
    // Another shell has renamed it.
    this.update({ conversation: movedTo });
    return this.conversation(env);
  }

  /** Makes another conversation this shell's, or with none a new one, and stops the claude of the last. */
  async switchTo(env: Environment, next: ConversationPointer | undefined): Promise<void> {
    const previous = this.pointerFor(env)?.directory;
    this.update({ conversation: next, home: claudeHome(env) });
    this.recent = new Recent();
    if (previous && previous !== next?.directory) await this.retire(previous);
  }

  /** Stops every claude that is not in a turn. The others are replaced at their next question, if need be. */
  async stopIdleClaudes(signal: AbortSignal): Promise<void> {
    const idle = [...this.conversations.values()].filter(({ answering }) => !answering);
    const stops = [this.supply.dismissAll(), this.side.stopIdleClaudes(), ...idle.map((one) => one.stopClaude())];
    await unlessAborted(Promise.all(stops), signal);
  }

  async close(): Promise<void> {
    this.jobs.cancelAll();
    const owned = [
      ...(this.setup.lender ? [] : [this.supply]),
      this.side,
      ...this.pools,
      ...this.conversations.values(),
    ];
    await Promise.allSettled(owned.map((one) => one.close()));
  }

  /** Another CLAUDE_CONFIG_DIR is usually another account, which must not be sent this one's conversation. */
  private pointerFor(env: Environment): ConversationPointer | undefined {
    const wanted = claudeHome(env);
    const { conversation, home = wanted, elsewhere } = this.state;
    if (home === wanted) return conversation;
    const next = elsewhere?.[wanted];
    this.recent = new Recent();
    this.update({
      conversation: next,
      home: wanted,
      elsewhere: { ...elsewhere, [home]: conversation, [wanted]: undefined },
    });
    return next;
  }

  private begin(env: Environment): ConversationPointer {
    const usual = this.catalog(env).newDirectory();
    // Without a state directory the conversation still lasts as long as the shell.
    const { directory: runtime } = this.setup;
    const conversation = {
      directory: runtime && !isWritable(dirname(usual)) ? new Catalog(runtime).newDirectory() : usual,
    };
    this.update({ conversation, home: claudeHome(env) });
    return conversation;
  }

  /** It starts and stops nothing, so a name that is half typed can be looked at too. */
  open(directory: string, name: string | undefined): Conversation {
    const conversation: Conversation =
      this.conversations.get(directory) ??
      new Conversation(directory, name, this.supply, (task) => this.follow(task, conversation));
    this.conversations.set(directory, conversation);
    return conversation;
  }

  /** For a conversation that has just been given a question. Only the last few keep their claudes. */
  noteUse({ store: { directory } }: Conversation): void {
    this.used.delete(directory);
    this.used.add(directory);
    if (this.used.size <= WARM_CHATS) return;
    const current = this.state.conversation?.directory;
    const oldest = [...this.used].filter((key) => key !== current).slice(0, -WARM_CHATS);
    for (const key of oldest) if (!this.conversations.get(key)?.busy) void this.retire(key);
  }

  private follow(task: BackgroundTask, { store }: Conversation): boolean {
    const { hasPrompt, choices } = this;
    addTaskJob(this.jobs, task, { id: store.record.id ?? null, model: choices?.model ?? "", hasPrompt });
    return hasPrompt;
  }

  private async retire(directory: string): Promise<void> {
    const conversation = this.conversations.get(directory);
    await conversation?.stopClaude();
    if (!conversation || conversation.busy || conversation.claudePid) return;
    this.conversations.delete(directory);
    this.used.delete(directory);
    conversation.discardIfUnused();
  }
}

function isWritable(directory: string): boolean {
  try {
    makePrivateDirectory(directory);
    accessSync(directory, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
