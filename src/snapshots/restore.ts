import { chmodSync, mkdirSync, renameSync, rmdirSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { causeOf, Failure } from "../system/failure.ts";
import { isWithin } from "../system/files.ts";
import { byRoot, type Change, fileOf, MODES, type Omission, reversed, stepsByFile, type Version } from "./changes.ts";
import { destinationOf, holds, readPresent, statsOf } from "./present.ts";
import { shadowOf, type Snapshots } from "./span.ts";

export const CHANGED_SINCE = "changed since";

export interface Restoration {
  /** Each leads from the file as it is to the file as it was. */
  changes: Change[];
  leftAlone: Omission[];
}

/** What it would take to reverse these changes. A file with anybody else's work in it is left alone. */
export function planReversal(changes: Change[]): Restoration {
  const plan: Restoration = { changes: [], leftAlone: [] };
  for (const [first, ...later] of stepsByFile(changes)) {
    if (!first) continue;
    const change = reversed(first);
    if (later.length === 0 && isAt(change, change.before)) plan.changes.push(change);
    else if (!isAt(change, change.after)) plan.leftAlone.push({ file: fileOf(change), why: CHANGED_SINCE });
  }
  return plan;
}

/** Carries out a plan's changes, as far as they still apply. Folders that were made after `since` go if they are empty. */
export async function restore(snapshots: Snapshots, changes: Change[], since: number): Promise<Restoration> {
  const contents = new Map<string, Buffer>();
  for (const here of byRoot(changes)) {
    const found = await shadowOf(snapshots, here[0]).contentsOf(here.flatMap(({ after }) => after?.id ?? []));
    for (const [id, content] of found) contents.set(id, content);
  }
  const done: Restoration = { changes: [], leftAlone: [] };
  // Removals come first, since a file may stand where a folder is to be.
  for (const change of changes.toSorted((one, other) => Number(Boolean(one.after)) - Number(Boolean(other.after)))) {
    try {
      if (!isAt(change, change.before)) throw new Failure(CHANGED_SINCE);
      if (change.after) write(change, change.after, contents.get(change.after.id), snapshots.env.umask);
      else remove(change, since);
      done.changes.push(change);
    } catch (error) {
      done.leftAlone.push({ file: fileOf(change), why: causeOf(error) });
    }
  }
  return done;
}

function isAt(change: Change, version: Version | undefined): boolean {
  const present = readPresent(fileOf(change));
  return typeof present !== "string" && holds(present, version);
}

function remove(change: Change, since: number): void {
  const file = fileOf(change);
  unlinkSync(file);
  try {
    for (let folder = dirname(file); !isWithin(change.root, folder); folder = dirname(folder)) {
      if ((statsOf(folder)?.birthtimeMs ?? 0) < since) break;
      rmdirSync(folder);
    }
  } catch {
    // The folder has other files.
  }
}

/** In one step, so that a kill leaves either version and never half of one. */
function write(change: Change, version: Version, content: Buffer | undefined, umask = 0o022): void {
  const file = fileOf(change);
  if (!content) throw new Failure("its snapshot is gone");
  if (destinationOf(dirname(file)) !== dirname(file)) throw new Failure("its folder is now a link");
  mkdirSync(dirname(file), { recursive: true, mode: 0o777 & ~umask });
  if (statsOf(file)?.isDirectory()) rmdirSync(file);
  const draft = join(dirname(file), `.cc-shell-${process.pid}.tmp`);
  try {
    if (version.mode === MODES.link) symlinkSync(content, draft);
    else {
      writeFileSync(draft, content, { flag: "wx", mode: 0o600 });
      chmodSync(draft, permissionsFor(change, version, umask));
    }
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function permissionsFor(change: Change, { mode, permissions }: Version, umask: number): number {
  const stats = statsOf(fileOf(change));
  const isExecutable = mode === MODES.executable;
  if (!stats?.isFile()) return permissions ?? (isExecutable ? 0o777 : 0o666) & ~umask;
  const present = stats.mode & 0o777;
  if (change.before?.mode === mode) return present;
  return isExecutable ? present | ((present & 0o444) >> 2) : present & 0o666;
}
