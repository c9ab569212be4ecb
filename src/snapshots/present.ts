// Files as they are on the disk now.
import { createHash } from "node:crypto";
import { lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPathOf } from "../system/files.ts";
import { LARGEST_FILE, LARGEST_FILE_MB, MODES, type Version } from "./changes.ts";

/** Why a file has no snapshot. */
export const WHY = {
  ignored: "ignored",
  large: `over ${LARGEST_FILE_MB} MB`,
  tooMany: "too many new files",
  repository: "a repository of its own",
  gitsOwn: "git's own",
  misnamed: "its name is not UTF-8",
  unreadable: "unreadable",
  lost: "its old content is gone from the repository",
  moved: "moved from where there is no snapshot",
  afterKill: "changed after claude was killed",
};

export interface PresentFile extends Omit<Version, "id"> {
  content: Buffer;
}

/** Undefined where there is no file, and a reason for one that cannot be taken. */
export function readPresent(file: string): PresentFile | string | undefined {
  const stats = statsOf(file);
  if (!stats || stats.isDirectory()) return undefined;
  if (stats.isSymbolicLink()) return { mode: MODES.link, content: readlinkSync(file, "buffer") };
  if (!stats.isFile()) return WHY.unreadable;
  if (stats.size > LARGEST_FILE) return WHY.large;
  try {
    const mode = stats.mode & 0o100 ? MODES.executable : MODES.plain;
    return { mode, permissions: privatePermissionsOf(stats), content: readFileSync(file) };
  } catch {
    return WHY.unreadable;
  }
}

/** Undefined also for a path that leads through a symbolic link, since that names some other file. */
export function statsOf(file: string): Stats | undefined {
  try {
    return realPathOf(dirname(file)) === dirname(file) ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
  } catch {
    return undefined;
  }
}

/** Where a write to this path would land, though its last parts may not exist yet. */
export function destinationOf(path: string): string {
  return realPathOf(path) ?? join(destinationOf(dirname(path)), basename(path));
}

/** git knows only whether a file is executable, and would bring a private one back readable by all. */
export function privatePermissionsOf({ mode }: Stats): number | undefined {
  return mode & 0o004 ? undefined : mode & 0o777;
}

export function holds(present: PresentFile | undefined, version: Version | undefined): boolean {
  if (!present || !version) return present === version;
  const { content, mode } = present;
  const hash = createHash(version.id.length === 40 ? "sha1" : "sha256");
  const id = hash.update(`blob ${content.length}\0`).update(content).digest("hex");
  return id === version.id && (mode === MODES.link) === (version.mode === MODES.link);
}
