import { join } from "node:path";
import * as z from "zod/mini";

export const LARGEST_FILE_MB = 10;
export const LARGEST_FILE = LARGEST_FILE_MB * 1024 * 1024;

export const MODES = { plain: "100644", executable: "100755", link: "120000", submodule: "160000" };

/** A file's content and mode, as git names them. `permissions` is there for a file that others may not read. */
export const versionSchema = z.object({ mode: z.string(), id: z.string(), permissions: z.optional(z.number()) });
export type Version = z.infer<typeof versionSchema>;

/** A repository, or outside of one the directory that paths are given from. */
export const placeSchema = z.object({ root: z.string(), isRepository: z.boolean() });
export type Place = z.infer<typeof placeSchema>;

/** A version is missing where the file did not exist. */
export const changeSchema = z.extend(placeSchema, {
  path: z.string(),
  before: z.optional(versionSchema),
  after: z.optional(versionSchema),
});
export type Change = z.infer<typeof changeSchema>;

/** A file that has changed, and of which there is no snapshot. */
export const omissionSchema = z.object({ file: z.string(), why: z.string() });
export type Omission = z.infer<typeof omissionSchema>;

export function fileOf({ root, path }: Change): string {
  return join(root, path);
}

export function isSame(one: Version | undefined, other: Version | undefined): boolean {
  return one?.id === other?.id && one?.mode === other?.mode;
}

export function reversed(change: Change): Change {
  return { ...change, before: change.after, after: change.before };
}

/**
 * What a series of changes comes to, for each file. A file has several steps only if someone else changed it in
 * between, since one step across that would pass their work off as claude's.
 */
export function stepsByFile(changes: Change[]): Change[][] {
  const files = new Map<string, Change[]>();
  for (const change of changes) {
    const steps = files.get(fileOf(change)) ?? [];
    files.set(fileOf(change), steps);
    const last = steps.at(-1);
    const goesOn = last?.isRepository === change.isRepository && isSame(last.after, change.before);
    const step = goesOn ? { ...change, before: steps.pop()?.before } : change;
    if (!isSame(step.before, step.after)) steps.push(step);
  }
  return [...files.values()].filter((steps) => steps.length > 0);
}

export function changedFiles(changes: Change[]): string[] {
  return stepsByFile(changes).flatMap(([first]) => (first ? fileOf(first) : []));
}

/** The changes of each root, of which there is at least one. */
export function byRoot(changes: Change[]): [Change, ...Change[]][] {
  const groups = new Map<string, [Change, ...Change[]]>();
  for (const change of changes) {
    const group = groups.get(change.root);
    if (group) group.push(change);
    else groups.set(change.root, [change]);
  }
  return [...groups.values()];
}
