import { readFileSync, rmSync } from "node:fs";
import { type LastExchange, lastExchangeOf } from "../claude/dialogue.ts";
import { pointBefore } from "../claude/entries.ts";
import type { Launch } from "../claude/launch.ts";
import { claudeHome, dropAfter, transcriptParts } from "../claude/transcript.ts";
import { usageError } from "../system/failure.ts";
import { appendLines, readIfPresent, stampOf, writeAtomically } from "../system/files.ts";
import type { Store } from "./store.ts";

export interface Undone extends LastExchange {
  /** Puts the exchange back, in place of whatever has come since. */
  restore(): void;
}

/**
 * Cuts the last exchange, which may be a question that failed, out of every copy of the transcript. With `question`, it must be the exchange that began
 * with that entry. No claude may be running on the conversation.
 */
export function undoLast(store: Store, where: Pick<Launch, "env" | "cwd">, question?: string): Undone {
  const resume = store.resumePoint(where);
  const transcript = resume ? readFileSync(resume.transcript, "utf8") : "";
  const exchange = lastExchangeOf(transcript);
  const [first] = exchange?.uuids ?? [];
  if (!exchange || !first) throw usageError("there is no exchange to take back in this conversation");
  if (question && question !== first) throw usageError("another question has been asked meanwhile; nothing was sent");

  const { record, transcriptCopy, ledgerPath } = store;
  const homes = [...new Set([claudeHome(where.env), record.home ?? claudeHome(where.env)])];
  const parts = (): string[] => homes.flatMap((home) => transcriptParts(home, record.id ?? ""));
  const copies = [...parts(), transcriptCopy].filter(stampOf);
  const before = new Map([...copies, ledgerPath].filter(stampOf).map((path) => [path, readFileSync(path, "utf8")]));

  const point = pointBefore(transcript, first);
  for (const path of copies) {
    if (point) dropAfter(path, point);
    // A conversation that was begun in claude is not ours to delete, so we only let go of it.
    else if (path === transcriptCopy || !store.isAdopted) rmSync(path);
  }
  store.update({ resumeAt: undefined, ...(!point && { id: undefined, adopted: undefined }) });
  const ledger = markedUndone(before.get(ledgerPath) ?? "", exchange.uuids);
  if (ledger) writeAtomically(ledgerPath, ledger);

  return {
    ...exchange,
    restore() {
      for (const path of [...parts(), transcriptCopy].filter(stampOf)) if (!before.has(path)) rmSync(path);
      const now = readIfPresent(ledgerPath) ?? "";
      for (const [path, text] of before) writeAtomically(path, text);
      // The try was paid for.
      appendLines(ledgerPath, now.startsWith(ledger) ? now.slice(ledger.length) : now);
      store.update({ resumeAt: undefined, ...record, claude: undefined });
    },
  };
}

/** The turn was paid for, so its line stays. */
function markedUndone(ledger: string, uuids: string[]): string {
  const isUndone = (line: string): boolean => uuids.includes(/"question":"([\w-]+)"/.exec(line)?.[1] ?? "");
  return ledger.replace(/^.+$/gm, (line) =>
    isUndone(line) ? line.replace('"outcome":"answered"', '"outcome":"undone"') : line,
  );
}
