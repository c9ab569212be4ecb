import { joinParts } from "../claude/transcript.ts";
import { appendLines, newestOf, readEnd, stampOf, writeAtomically } from "../system/files.ts";

const OVERLAP_BYTES = 16 * 1024;
const LARGEST_SEARCH_BYTES = 64 * 1024 * 1024;

/** Brings a copy up to date with claude's files. Usually the newest has only grown, and then just that is read. */
export function updateCopy(copy: string, parts: string[]): void {
  const newest = newestOf(parts);
  if (!newest) return;
  const added = addedSince(readEnd(copy, OVERLAP_BYTES), newest);
  if (added) appendLines(copy, added.subarray(0, added.lastIndexOf("\n") + 1));
  else writeAtomically(copy, joinParts([copy, ...parts].filter((path) => stampOf(path))));
}

function addedSince(known: Buffer, path: string): Buffer | undefined {
  // Without an entry's id, the same bytes could stand in the file twice.
  if (!known.includes('"uuid"') || known.at(-1) !== 0x0a) return undefined;
  for (let length = 4 * OVERLAP_BYTES; length <= LARGEST_SEARCH_BYTES; length *= 4) {
    const end = readEnd(path, length);
    const place = end.lastIndexOf(known);
    if (place >= 0) return end.subarray(place + known.length);
    if (end.length < length) break;
  }
  return undefined;
}
