import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { relative } from "node:path";
import { isWithin } from "../system/files.ts";
import { type Change, fileOf, stepsByFile } from "./changes.ts";
import { asFields } from "./git.ts";
import { ALL_BINARY, type Shadow } from "./shadow.ts";
import { shadowOf, type Snapshots } from "./span.ts";

export interface Patch {
  /** Where its paths start. */
  root: string;
  text: string;
}

/** One for each tree that has changed, that of `preferredRoot` first. With `exact`, `git apply` takes any file in it. */
export async function patchesOf(
  snapshots: Snapshots,
  changes: Change[],
  preferredRoot: string,
  exact: boolean,
): Promise<Patch[]> {
  const batches = new Map<string, { root: string; round: number; shadow: Shadow; steps: Change[] }>();
  for (const steps of stepsByFile(changes)) {
    for (const [round, step] of steps.entries()) {
      const root =
        isWithin(step.root, preferredRoot) || (!step.isRepository && isWithin(fileOf(step), preferredRoot))
          ? preferredRoot
          : step.root;
      const shadow = shadowOf(snapshots, step);
      const key = [root, round, shadow.directory].join("\0");
      const batch = batches.get(key) ?? { root, round, shadow, steps: [] };
      batches.set(key, batch);
      batch.steps.push({ ...step, root, path: relative(root, fileOf(step)) });
    }
  }
  const texts = new Map([[preferredRoot, ""]]);
  for (const { root, shadow, steps } of [...batches.values()].sort((one, other) => one.round - other.round))
    texts.set(root, (texts.get(root) ?? "") + (await patchOf(shadow, steps, exact)));
  return [...texts].filter(([, text]) => text).map(([root, text]) => ({ root, text }));
}

async function patchOf(shadow: Shadow, changes: Change[], exact: boolean): Promise<string> {
  const trees = await Promise.all([treeOf(shadow, changes, "before"), treeOf(shadow, changes, "after")]);
  // With no index, git finds no attributes of the repository's, which could hide a text file's changes.
  const variables = { GIT_INDEX_FILE: shadow.path("no-index") };
  const diff = (attributes: string): Promise<Buffer> => {
    const settings = ["-c", `core.attributesFile=${attributes}`, "-c", `core.quotePath=${exact}`];
    return shadow.git(
      [...settings, "diff-tree", "-r", "-p", "--no-renames", ...(exact ? ["--binary"] : []), ...trees],
      { variables },
    );
  };
  const patch = await diff("/dev/null");
  if (!exact || isUtf8(patch)) return patch.toString();
  // Our output is text, so a file in another encoding goes as a binary one.
  const asBinary = sectionsOf(await diff(shadow.path(ALL_BINARY)));
  return sectionsOf(patch)
    .map((section, index) => String(isUtf8(section) ? section : asBinary[index]))
    .join("");
}

function sectionsOf(patch: Buffer): Buffer[] {
  return patch
    .toString("latin1")
    .split(/(?<=\n)(?=diff --git )/)
    .map((section) => Buffer.from(section, "latin1"));
}

async function treeOf(shadow: Shadow, changes: Change[], side: "before" | "after"): Promise<string> {
  const variables = { GIT_INDEX_FILE: shadow.path(`index-${randomUUID()}`) };
  const entries = changes.flatMap(({ path, [side]: version }) =>
    version ? `${version.mode} ${version.id}\t${path}` : [],
  );
  try {
    await shadow.git(["update-index", "-z", "--index-info"], { input: asFields(entries), variables });
    return (await shadow.git(["write-tree"], { variables })).toString().trim();
  } finally {
    rmSync(variables.GIT_INDEX_FILE, { force: true });
  }
}
