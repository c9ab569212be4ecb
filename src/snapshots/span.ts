// A span is a time in which a tool that can write was running. What changes outside of one is the user's own work.
import { join, relative } from "node:path";
import * as z from "zod/mini";
import type { Environment } from "../protocol/environment.ts";
import {
  byRoot,
  type Change,
  fileOf,
  isSame,
  LARGEST_FILE,
  type Omission,
  type Place,
  placeSchema,
  type Version,
  versionSchema,
} from "./changes.ts";
import { readPresent, statsOf, WHY } from "./present.ts";
import { changesBetween, scan, scanSchema } from "./scan.ts";
import { Shadow } from "./shadow.ts";

/** How things stood as it began: the repositories that a command may change, and the files that an edit names. */
export const spanSchema = z.object({
  question: z.string(),
  began: z.number(),
  scans: z.array(z.object({ root: z.string(), before: scanSchema })),
  files: z.array(z.extend(placeSchema, { path: z.string(), before: z.optional(z.union([versionSchema, z.string()])) })),
  /** Why some changes cannot have been seen. */
  gap: z.optional(z.string()),
});
export type Span = z.infer<typeof spanSchema>;

export interface Snapshots {
  /** The conversation's folder for them. */
  directory: string;
  env: Environment;
}

export function shadowOf({ directory, env }: Snapshots, { root, isRepository }: Place): Shadow {
  return new Shadow(directory, { root, isRepository }, env);
}

export async function addRepository(snapshots: Snapshots, span: Span, root: string): Promise<void> {
  if (span.scans.some((one) => one.root === root)) return;
  span.scans.push({ root, before: await scanTwiceIfNeeded(shadowOf(snapshots, { root, isRepository: true })) });
}

export async function addFile(snapshots: Snapshots, span: Span, place: Place, file: string): Promise<void> {
  const path = relative(place.root, file);
  if (span.files.some((one) => join(one.root, one.path) === file)) return;
  const shadow = shadowOf(snapshots, place);
  const isIgnored =
    place.isRepository && shadow.askRepository("check-ignore", "-q", "--", `./${path}`).then(Boolean, () => false);
  const refusal = path.split("/").includes(".git") ? WHY.gitsOwn : (await isIgnored) ? WHY.ignored : undefined;
  if (!refusal && span.scans.some(({ root }) => root === place.root)) return;
  span.files.push({ ...place, path, before: refusal ?? (await capture(shadow, file)) });
}

/** What has changed since it began. Both sides of each change are stored for good. */
export async function outcomeOf(
  snapshots: Snapshots,
  span: Span,
): Promise<{ changes: Change[]; omissions: Omission[] }> {
  const found: Change[] = [];
  const omissions: Omission[] = [];
  for (const { before, ...named } of span.files) {
    const file = fileOf(named);
    const after = typeof before === "string" ? before : await capture(shadowOf(snapshots, named), file);
    if (typeof after === "string") omissions.push({ file, why: after });
    else if (typeof before !== "string" && !isSame(before, after)) found.push({ ...named, before, after });
  }
  const named = new Set(span.files.map(({ root, path }) => join(root, path)));
  for (const { root, before } of span.scans) {
    const shadow = shadowOf(snapshots, { root, isRepository: true });
    const between = await changesBetween(shadow, before, await scanTwiceIfNeeded(shadow));
    for (const change of between.changes) if (!named.has(fileOf(change))) found.push(change);
    for (const omission of between.omissions) if (!named.has(omission.file)) omissions.push(omission);
  }

  const strays = movedInAmong(found, span.began);
  for (const change of strays) omissions.push({ file: fileOf(change), why: WHY.moved });
  const changes: Change[] = [];
  for (const here of byRoot(found.filter((change) => !strays.has(change)))) {
    for (const kept of await keepContents(shadowOf(snapshots, here[0]), here))
      if ("why" in kept) omissions.push(kept);
      else changes.push(kept);
  }
  return { changes, omissions };
}

/** A new file that is older than the span was moved, perhaps from an ignored name. To remove it would lose the only copy. */
function movedInAmong(changes: Change[], began: number): Set<Change> {
  const oldContents = new Set(changes.map(({ before }) => before?.id));
  const hasRemoval = changes.some(({ after }) => !after);
  const isStray = (change: Change): boolean => {
    const stats = change.before || oldContents.has(change.after?.id) ? undefined : statsOf(fileOf(change));
    if (!stats || stats.nlink > 1 || stats.birthtimeMs === 0 || stats.birthtimeMs >= began) return false;
    // One that was renamed and then edited has neither its old content nor its old time.
    return !hasRemoval || stats.mtimeMs < began;
  };
  return new Set(changes.filter(isStray));
}

async function keepContents(shadow: Shadow, changes: Change[]): Promise<(Change | Omission)[]> {
  if (!shadow.place.isRepository) return changes;
  const idsOf = ({ before, after }: Change): string[] => [before?.id ?? [], after?.id ?? []].flat();
  const sizes = await shadow.sizesOf(changes.flatMap(idsOf));
  const judged = changes.map((change): Change | Omission => {
    const largest = Math.max(...idsOf(change).map((id) => sizes.get(id) ?? Infinity));
    return largest <= LARGEST_FILE
      ? change
      : { file: fileOf(change), why: largest === Infinity ? WHY.lost : WHY.large };
  });
  await shadow.keep(judged.flatMap((one) => ("why" in one ? [] : idsOf(one))));
  return judged;
}

async function capture(shadow: Shadow, file: string): Promise<Version | string | undefined> {
  const present = readPresent(file);
  if (typeof present !== "object") return present;
  const { content, ...version } = present;
  await shadow.create();
  return { ...version, id: await shadow.store(content) };
}

/** git fails on a file that is replaced while it reads, as a build that is running may well do. */
function scanTwiceIfNeeded(shadow: Shadow): ReturnType<typeof scan> {
  return scan(shadow).catch((error: Error) =>
    error.message.startsWith("git said") ? scan(shadow) : Promise.reject(error),
  );
}
