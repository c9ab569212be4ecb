import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { Catalog } from "../../conversation/catalog.ts";
import { Conversation } from "../../conversation/conversation.ts";
import { SidePool } from "../../conversation/side-pool.ts";
import type { Environment } from "../../protocol/environment.ts";
import { stateDirectory } from "../../settings/paths.ts";
import { makePrivateDirectory, stampOf } from "../../system/files.ts";
import { readState, writeState } from "../../system/state-files.ts";
import { unlessAborted } from "../../system/waiting.ts";
import { Jobs } from "./job-list.ts";

const shellState = z.looseObject({
  conversation: z.optional(z.object({ directory: z.string(), name: z.optional(z.string()) })),
  /** From /model and /tools. */
  model: z.optional(z.string()),
  tools: z.optional(z.string()),
  /** The notices that are given only once. */
  told: z.optional(z.array(z.string())),
});
export type ShellState = z.infer<typeof shellState>;

export interface SessionSetup {
  /** Where a shell's state is kept for its next helper. A session without one lasts as long as its process. */
  directory?: string;
  socket?: string;
  /** The client holds it for one question, since the shell's helper cannot be reached. */
  withoutHelper?: boolean;
  onJobFinished?: () => void;
}

const SIDE_WORKERS = 4;
const WARM_CHATS = 3;

/** All that one shell owns: its conversations, side workers and jobs. */
export class ShellSession {
  readonly setup: SessionSetup;
  readonly jobs: Jobs;
  readonly side = new SidePool(SIDE_WORKERS);
  /** The pools of running --each commands. */
  readonly pools = new Set<SidePool>();
  /** The least recently used first. */
  private readonly conversations = new Map<string, Conversation>();
  private statePath: string | undefined;
  private saved: { stamp: string; state: ShellState } = { stamp: "", state: {} };

  constructor(setup: SessionSetup = {}) {
    this.setup = setup;
    this.statePath = setup.directory && join(setup.directory, "shell.json");
    this.jobs = new Jobs(setup.onJobFinished);
  }

  get state(): ShellState {
    const stamp = this.statePath && stampOf(this.statePath);
    // A file that a cleaner of temporary files took leaves what we remember in force.
    if (this.statePath && stamp && stamp !== this.saved.stamp)
      this.saved = { stamp, state: readState(this.statePath, shellState) ?? {} };
    return this.saved.state;
  }

  get busy(): boolean {
    return this.jobs.anyUncollected || [...this.conversations.values()].some(({ busy }) => busy);
  }

  update(change: ShellState): void {
    const state = { ...this.state, ...change };
    this.saved = { stamp: "", state };
    if (this.statePath) writeState(this.statePath, state);
  }

  /** Writes the state again, here, after its directory was lost. */
  keepStateIn(directory: string): void {
    const { state } = this;
    this.statePath = join(directory, "shell.json");
    if (Object.keys(state).length > 0 && !stampOf(this.statePath)) writeState(this.statePath, state);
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
    const { directory, name } = this.state.conversation ?? this.begin(env);
    return this.open(directory, name);
  }

  /** Makes another conversation this shell's, or with none a new one, and stops the claude of the last. */
  async switchTo(next: ShellState["conversation"]): Promise<void> {
    const previous = this.state.conversation?.directory;
    this.update({ conversation: next });
    if (previous && previous !== next?.directory) await this.retire(previous);
  }

  /** Stops every claude that is not in a turn. The others are replaced at their next question, if need be. */
  async rest(signal: AbortSignal): Promise<void> {
    const idle = [...this.conversations.values()].filter(({ answering }) => !answering);
    await unlessAborted(Promise.all([this.side, ...idle].map((owned) => owned.rest())), signal);
  }

  async close(): Promise<void> {
    this.jobs.cancelAll();
    await Promise.allSettled([this.side, ...this.pools, ...this.conversations.values()].map((owned) => owned.close()));
  }

  private begin(env: Environment): NonNullable<ShellState["conversation"]> {
    // Without a state directory the conversation still lasts as long as the shell.
    const base = isWritable(stateDirectory(env)) ? stateDirectory(env) : (this.setup.directory ?? stateDirectory(env));
    const conversation = { directory: new Catalog(base).newDirectory() };
    this.update({ conversation });
    return conversation;
  }

  private open(directory: string, name: string | undefined): Conversation {
    const conversation = this.conversations.get(directory) ?? new Conversation(directory, name);
    this.conversations.delete(directory);
    this.conversations.set(directory, conversation);
    if (this.conversations.size > WARM_CHATS) {
      const current = this.state.conversation?.directory;
      const others = [...this.conversations].filter(([key]) => key !== current).slice(0, -WARM_CHATS);
      for (const [key, { busy }] of others) if (!busy) void this.retire(key);
    }
    return conversation;
  }

  private async retire(directory: string): Promise<void> {
    const conversation = this.conversations.get(directory);
    await conversation?.rest();
    if (!conversation || conversation.busy || conversation.claudePid) return;
    this.conversations.delete(directory);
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
