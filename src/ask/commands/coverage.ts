// What /diff and /rewind say of the files that they do not cover.
import { named, pathFrom } from "../../render/prose.ts";
import { visible } from "../../render/sanitize.ts";
import { LARGEST_FILE_MB, type Omission } from "../../snapshots/changes.ts";
import type { Work } from "../../snapshots/journal.ts";
import type { Call } from "../call/call.ts";
import { realDirectoryOf } from "../call/choices.ts";

const FILES_NAMED = 20;

export function nameOf({ request }: Call, file: string): string {
  return visible(pathFrom(realDirectoryOf(request), file)).replaceAll("\n", "\\n");
}

export function listOf(call: Call, omissions: Omission[]): string {
  const shown = omissions.map(({ file, why }, index) => (index < FILES_NAMED ? `${nameOf(call, file)} (${why})` : ""));
  return named(shown, FILES_NAMED);
}

export function limitsOf(call: Call, { omissions, gaps }: Work): string[] {
  const rule = `ignored files and files over ${LARGEST_FILE_MB} MB are left out`;
  return [...gaps, rule, ...(omissions.length > 0 ? [`changed, but left out: ${listOf(call, omissions)}`] : [])];
}
