// Where text is kept that is too large for the context. Each question has a folder of its own, which never moves,
// since its path stands in the transcript. The record of a conversation names the folders that go with it.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { stateDirectory } from "../settings/paths.ts";
import { makePrivateDirectory, modifiedAt, namesIn, realPathOf, stampOf } from "../system/files.ts";
import type { Store } from "./store.ts";

const PARENT = "input";
const KEPT_MS = 7 * 24 * 3600 * 1000;

/** Those that no conversation has taken over. A shell's end does not wait for its questions to clean up. */
const unowned = new Set<string>();
const removeUnowned = (): void => unowned.forEach(remove);

/** It is on disk only once something has been written to it. It goes when nobody holds it, unless it was given away. */
export class InputFolder {
  private isMade = false;
  private isOwned = false;
  private holders = 0;
  private knownPath: string | undefined;

  /** All the items of a `batch` have their folders within one, so that the same claude fits them all. */
  constructor(
    private readonly env: Environment,
    private readonly batch?: InputFolder,
  ) {}

  get path(): string {
    // claude's rules go by real paths.
    return (this.knownPath ??= join(this.batch?.path ?? realPathOnceMade(parentIn(this.env)), randomUUID()));
  }

  /** What claude may read. */
  get root(): string {
    return (this.batch ?? this).path;
  }

  get isInUse(): boolean {
    return (this.batch ?? this).isMade;
  }

  make(): void {
    if (this.isMade) return;
    // Someone who only ever runs `cc-shell ask` has no helper to sweep for them.
    if (this.batch) this.batch.make();
    else sweepInputs(this.env);
    makePrivateDirectory(this.path);
    this.isMade = true;
    if (!this.isOwned) unowned.add(this.path);
    process.off("exit", removeUnowned).on("exit", removeUnowned);
  }

  async holdDuring<T>(work: () => Promise<T>): Promise<T> {
    this.holders++;
    try {
      return await work();
    } finally {
      if (--this.holders === 0 && this.isMade && !this.isOwned) remove(this.path);
    }
  }

  /** For a question that was taken back, and can no longer be asked again. */
  discard(): void {
    remove(this.path);
  }

  /** From now on it goes with that conversation, whose lock the caller holds. */
  giveTo(store: Store): void {
    const earlier = (store.record.inputs ?? []).filter((path) => path !== this.path && stampOf(path));
    store.update({ inputs: [...earlier, this.path] });
    this.isOwned = true;
    unowned.delete(this.path);
  }
}

export function removeInputsOf({ record }: Store): void {
  // A record that was edited must not be able to name just any folder.
  for (const path of record.inputs ?? []) if (basename(dirname(path)) === PARENT) remove(path);
}

export function sweepInputs(env: Environment): void {
  const paths = namesIn(parentIn(env)).map((name) => join(parentIn(env), name));
  for (const path of paths) if (Date.now() - (modifiedAt(path) ?? Infinity) > KEPT_MS) remove(path);
}

function parentIn(env: Environment): string {
  return join(stateDirectory(env), PARENT);
}

function realPathOnceMade(path: string): string {
  return realPathOf(path) ?? join(realPathOnceMade(dirname(path)), basename(path));
}

function remove(path: string): void {
  unowned.delete(path);
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // An answer is worth more than a tidy disk, and the next sweep tries again.
  }
}
