// A scan is a commit, in a shadow, of all the files of a repository that are not ignored.
import { accessSync, constants, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { stampOf, writeAtomically } from "../system/files.ts";
import { readState, writeState } from "../system/state-files.ts";
import { type Change, LARGEST_FILE, MODES, type Omission, type Version } from "./changes.ts";
import { asFields, fieldsOf } from "./git.ts";
import { privatePermissionsOf, statsOf, WHY } from "./present.ts";
import { seed } from "./seed.ts";
import type { Shadow } from "./shadow.ts";

/** What one scan may add. A folder of data or packages that nobody has ignored would otherwise be copied whole. */
const MOST_FILES = 20_000;
const MOST_BYTES = 200 * 1024 * 1024;

const STATUS = "status --porcelain -z --untracked-files=all --ignored=matching --ignore-submodules=all --no-renames";

export const scanSchema = z.object({
  commit: z.string(),
  /** Files, and folders with a slash at the end. */
  ignored: z.array(z.string()),
  /** The stamp shows whether the file has changed. */
  omitted: z.record(z.string(), z.object({ why: z.string(), stamp: z.string() })),
  permissions: z.record(z.string(), z.number()),
});
export type Scan = z.infer<typeof scanSchema>;

const lastScan = z.extend(scanSchema, { options: z.array(z.string()) });

export async function scan(shadow: Shadow): Promise<Scan> {
  await shadow.create();
  // Only a git that was killed can have left it, since a conversation has one owner.
  rmSync(shadow.path("index.lock"), { force: true });
  const statePath = shadow.path("last-scan.json");
  const last = existsSync(shadow.path("index")) ? readState(statePath, lastScan) : undefined;
  // If this scan fails half-way, the next starts again from the user's index.
  rmSync(statePath, { force: true });
  const { options, unsure } = last ? { options: last.options, unsure: [] } : await seed(shadow);
  const inTree = (args: string[], paths: string[] = []): Promise<Buffer> =>
    shadow.git([...options, ...args], { cwd: shadow.place.root, input: asFields(paths) });
  if (!last) await commitIndex(shadow);

  const entries = fieldsOf(await inTree(STATUS.split(" "))).map((entry) => [entry.slice(0, 2), entry.slice(3)]);
  const listed = (isWanted: (state: string) => boolean): string[] =>
    entries.flatMap(([state = "", path = ""]) => (isWanted(state) ? path : []));
  const differing = [...new Set([...listed((state) => state !== "!!"), ...unsure])];
  const { added, omitted, permissions } = sortOut(shadow.place.root, differing, last);
  const adds = new Set(added);
  const removed = listed((state) => state !== "!!" && state !== "??").filter((path) => !adds.has(path));
  if (removed.length > 0) await inTree(["update-index", "--force-remove", "-z", "--stdin"], removed);
  if (added.length > 0) await inTree(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], added);
  if (added.length + removed.length > 0) await commitIndex(shadow);

  const commit = readFileSync(shadow.path("HEAD"), "utf8").trim();
  const result = { commit, ignored: listed((state) => state === "!!"), omitted, permissions };
  writeState(statePath, { ...result, options });
  return result;
}

/** With a HEAD that equals the index, `git status` has nothing to say of the files that have not changed. */
async function commitIndex(shadow: Shadow): Promise<void> {
  const tree = (await shadow.git(["write-tree", "--missing-ok"])).toString().trim();
  writeAtomically(shadow.path("HEAD"), (await shadow.git(["commit-tree", "-m", "scan", tree])).toString());
}

function sortOut(root: string, paths: string[], last?: Scan): Omit<Scan, "commit" | "ignored"> & { added: string[] } {
  const added: string[] = [];
  const omitted = new Map<string, Scan["omitted"][string]>();
  const permissions = new Map(Object.entries(last?.permissions ?? {}));
  const files = paths.map((path) => ({ path, stats: statsOf(join(root, path)) }));
  let bytes = 0;
  for (const { path, stats } of files.sort((one, other) => (one.stats?.size ?? 0) - (other.stats?.size ?? 0))) {
    const file = join(root, path);
    const omit = (why: string, stamp = stampOf(file)): void => void omitted.set(path, { why, stamp });
    const isOverBudget = added.length >= MOST_FILES || bytes > MOST_BYTES || last?.omitted[path]?.why === WHY.tooMany;
    if (path.endsWith("/")) omit(WHY.repository, "");
    else if (path.includes("\ufffd") && !stats) omit(WHY.misnamed);
    else if (!stats || stats.isDirectory()) continue;
    else if (stats.size > LARGEST_FILE) omit(WHY.large);
    else if (!stats.isSymbolicLink() && !(stats.isFile() && isReadable(file))) omit(WHY.unreadable);
    else if (isOverBudget) omit(WHY.tooMany);
    else {
      added.push(path);
      bytes += stats.size;
      const own = privatePermissionsOf(stats);
      if (own === undefined) permissions.delete(path);
      else permissions.set(path, own);
    }
  }
  return { added, omitted: Object.fromEntries(omitted), permissions: Object.fromEntries(permissions) };
}

function isReadable(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

export async function changesBetween(
  shadow: Shadow,
  before: Scan,
  after: Scan,
): Promise<{ changes: Change[]; omissions: Omission[] }> {
  const { place } = shadow;
  const omissions = Object.entries({ ...before.omitted, ...after.omitted })
    .filter(([path]) => before.omitted[path]?.stamp !== after.omitted[path]?.stamp)
    .map(([path, { why }]) => ({ file: join(place.root, path), why }));
  if (before.commit === after.commit) return { changes: [], omissions };

  const fields = fieldsOf(await shadow.git(["diff-tree", "-r", "-z", "--no-renames", before.commit, after.commit]));
  const unseen = new Set([...before.ignored, ...Object.keys(before.omitted), ...Object.keys(after.omitted)]);
  const changes: Change[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [oldMode = "", newMode = "", oldId = "", newId = ""] = fields[index]?.slice(1).split(" ") ?? [];
    const path = fields[index + 1] ?? "";
    const versionIn = ({ permissions }: Scan, mode: string, id: string): Version | undefined =>
      Number(mode)
        ? { mode, id, permissions: Object.hasOwn(permissions, path) ? permissions[path] : undefined }
        : undefined;
    // A file that only came into view, as when it is no longer ignored, is not new, and a rewind must not remove it.
    const folders = Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index + 1));
    if ([path, ...folders].some((name) => unseen.has(name)) || [oldMode, newMode].includes(MODES.submodule)) continue;
    changes.push({
      ...place,
      path,
      before: versionIn(before, oldMode, oldId),
      after: versionIn(after, newMode, newId),
    });
  }
  return { changes, omissions };
}
