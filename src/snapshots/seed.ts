// A repository's first scan starts from a copy of the user's index, and so reads only the files that differ from it.
import { copyFileSync, existsSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { bytesOf, namesIn, writeAtomically } from "../system/files.ts";
import { MODES } from "./changes.ts";
import { asFields, fieldsOf } from "./git.ts";
import { NO_CONVERSION, type Shadow } from "./shadow.ts";

/** They say which files count, and name no program. */
const SETTINGS = "^core\\.(excludesfile|ignorecase|precomposeunicode|filemode|symlinks)$";
const ENTRY = /(\d{6}) (\w+) \d\t([^\0]*)\0(?:[^\0]*? size: (\d+)\tflags: (\w+)\n)?/g;
/** An entry's flags for a conflict, assume-unchanged, intent-to-add and skip-worktree. */
const UNSURE_FLAGS = 0x3000 | 0x8000 | (1 << 29) | (1 << 30);

export interface Seed {
  /** Options of git, with the user's settings. */
  options: string[];
  /** Tracked files that were taken out of the index, since its entries do not stand for their bytes. */
  unsure: string[];
}

export async function seed(shadow: Shadow): Promise<Seed> {
  const { root } = shadow.place;
  const wanted = ["objects", "index", "info/exclude", "info/attributes"].flatMap((name) => ["--git-path", name]);
  const [paths, settings] = await Promise.all([
    shadow.askRepository("rev-parse", ...wanted),
    // git fails when none of them is set.
    shadow.askRepository("config", "-z", "--get-regexp", SETTINGS).then(fieldsOf, () => []),
  ]);
  const [objects = "", index = "", exclude = "", attributes = ""] = paths
    .toString()
    .split("\n")
    .map((path) => resolve(root, path));
  writeAtomically(shadow.path("objects/info/alternates"), `${objects}\n`);
  rmSync(shadow.path("info/exclude"), { force: true });
  symlinkSync(exclude, shadow.path("info/exclude"));
  copyIndex(index, shadow);

  const unsure = await unsureEntries(shadow, attributes);
  if (unsure.length > 0)
    await shadow.git(["update-index", "--force-remove", "-z", "--stdin"], { cwd: root, input: asFields(unsure) });
  return { options: settings.flatMap((setting) => ["-c", setting.replace("\n", "=")]), unsure };
}

function copyIndex(index: string, shadow: Shadow): void {
  rmSync(shadow.path("index"), { force: true });
  if (!existsSync(index)) return;
  for (const name of namesIn(dirname(index)).filter((one) => one.startsWith("sharedindex.")))
    copyFileSync(join(dirname(index), name), shadow.path(name));
  // git distrusts the entries that are as new as the index, so the copy must not seem newer.
  const written = Math.floor(statSync(index).mtimeMs / 1000);
  copyFileSync(index, shadow.path("index.new"));
  utimesSync(shadow.path("index.new"), written, written);
  renameSync(shadow.path("index.new"), shadow.path("index"));
}

/** The user's git may have changed line ends or run a filter on the way in, which nearly always changes the size. */
async function unsureEntries(shadow: Shadow, usersAttributes: string): Promise<string[]> {
  const inTree = { cwd: shadow.place.root };
  writeAtomically(shadow.path("info/attributes"), bytesOf(usersAttributes).toString());
  const [listing, filtered] = await Promise.all([
    shadow.git(["ls-files", "-z", "--stage", "--debug"], inTree),
    shadow.git(["ls-files", "-z", "--", ".", ":(exclude,attr:!filter)"], inTree),
  ]).finally(() => writeAtomically(shadow.path("info/attributes"), NO_CONVERSION));
  const entries = [...listing.toString().matchAll(ENTRY)].filter(([, mode]) => mode !== MODES.submodule);
  const sizes = await shadow.sizesOf(entries.map(([, , id = ""]) => id));
  const converted = entries.flatMap(([, , id = "", path = "", size, flags = ""]) =>
    sizes.get(id) !== Number(size) || parseInt(flags, 16) & UNSURE_FLAGS ? path : [],
  );
  return [...new Set([...converted, ...fieldsOf(filtered)])];
}
