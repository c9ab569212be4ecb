import { readFileSync, rmSync } from "node:fs";
import * as z from "zod/mini";
import { type LastExchange, lastExchangeOf } from "../claude/dialogue.ts";
import type { Launch } from "../claude/launch.ts";
import { pointBefore } from "../claude/take-back.ts";
import { claudeHome, dropAfter, joinParts, transcriptParts } from "../claude/transcript.ts";
import { usageError } from "../system/failure.ts";
import { appendLines, readIfPresent, stampOf, writeAtomically } from "../system/files.ts";
import { readState, writeState } from "../system/state-files.ts";
import { doubtNotes } from "./notes.ts";
import { recordSchema, type Store } from "./store.ts";

/** A conversation as it was before /retry cut its last exchange. It is on disk, since the helper may be killed. */
const backupSchema = z.object({
  record: recordSchema,
  /** claude's config directories that have the transcript. */
  homes: z.array(z.string()),
  /** The text of each copy of the transcript, and of the ledger, by its path. */
  files: z.record(z.string(), z.string()),
});
type Backup = z.infer<typeof backupSchema>;

/**
 * Cuts the last exchange, which may be a question that failed, out of every copy of the transcript. For /retry,
 * `question` is the entry that the exchange must begin with, and a backup is made. No claude may be running on it.
 */
export function undoLast(store: Store, where: Pick<Launch, "env" | "cwd">, question?: string): LastExchange {
  const resume = store.resumePoint(where);
  const transcript = resume ? readFileSync(resume.transcript, "utf8") : "";
  const exchange = lastExchangeOf(transcript);
  const [first] = exchange?.uuids ?? [];
  if (!exchange || !first) throw usageError("there is no exchange to take back in this conversation");
  if (question && question !== first) throw usageError("another question has been asked meanwhile; nothing was sent");

  const { record, transcriptCopy, ledgerPath } = store;
  const homes = [...new Set([claudeHome(where.env), record.home ?? claudeHome(where.env)])];
  const copies = copiesOf(store, homes, record.id);
  const ledger = markedUndone(readIfPresent(ledgerPath) ?? "", exchange.uuids);
  if (question) {
    const texts = [...copies, ledgerPath].filter(stampOf).map((path) => [path, readFileSync(path, "utf8")] as const);
    const backup: Backup = { record, homes, files: Object.fromEntries(texts) };
    writeState(store.retryBackup, backup);
  }

  const point = pointBefore(transcript, first);
  for (const path of copies) {
    if (point) dropAfter(path, point);
    // A conversation that was begun in claude is not ours to delete, so we only let go of it.
    else if (path === transcriptCopy || !store.record.adopted) rmSync(path);
  }
  store.update({ resumeAt: undefined, ...(!point && { id: undefined, adopted: undefined }) });
  doubtNotes(store);
  // A question that is asked again brings its piped text along, which its words alone do not show.
  if (!point && !question) store.update({ exposure: undefined });
  if (ledger) writeAtomically(ledgerPath, ledger);
  return exchange;
}

/** Puts back what /retry cut, in place of whatever has come since. No claude may be running on the conversation. */
export function restoreBackup(store: Store): void {
  const backup = readState(store.retryBackup, backupSchema);
  if (!backup) return;
  const { record, homes, files } = backup;
  for (const path of copiesOf(store, homes, record.id)) if (!(path in files)) rmSync(path);
  // The try was paid for, so the lines that it has added to the ledger stay.
  const linesIn = (ledger = ""): string[] => ledger.match(/.+\n/g) ?? [];
  const added = linesIn(readIfPresent(store.ledgerPath)).slice(linesIn(files[store.ledgerPath]).length);
  for (const [path, text] of Object.entries(files)) writeAtomically(path, text);
  appendLines(store.ledgerPath, added.join(""));
  store.update({ resumeAt: undefined, adopted: undefined, ...record, claude: undefined });
  dropBackup(store);
}

export function dropBackup(store: Store): void {
  rmSync(store.retryBackup, { force: true });
}

/** For whoever finds a backup on taking the lock: its helper was killed. A try that has called a tool stays. */
export async function settleRetry(store: Store): Promise<void> {
  await store.endClaude();
  const { files = {}, homes = [] } = readState(store.retryBackup, backupSchema) ?? {};
  const copies = copiesOf(store, homes, store.record.id);
  const { uuids: [question = ""] = [], tools = [] } = (copies.length > 0 && lastExchangeOf(joinParts(copies))) || {};
  const isNew = !Object.values(files).some((text) => text.includes(question));
  if (isNew && tools.length > 0) dropBackup(store);
  else restoreBackup(store);
}

/** The same for one who only reads, and so does not wait for a /retry that is still running. */
export async function settleAbandonedRetry(store: Store): Promise<void> {
  if (!stampOf(store.retryBackup)) return;
  await store.ifUnlocked(() => stampOf(store.retryBackup) && settleRetry(store));
}

function copiesOf(store: Store, homes: string[], id = ""): string[] {
  return [...homes.flatMap((home) => transcriptParts(home, id)), store.transcriptCopy].filter(stampOf);
}

/** The turn was paid for, so its line stays. */
function markedUndone(ledger: string, uuids: string[]): string {
  const isUndone = (line: string): boolean => uuids.includes(/"question":"([\w-]+)"/.exec(line)?.[1] ?? "");
  return ledger.replace(/^.+$/gm, (line) =>
    isUndone(line) ? line.replace('"outcome":"answered"', '"outcome":"undone"') : line,
  );
}
