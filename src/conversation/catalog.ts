import { randomUUID } from "node:crypto";
import { cpSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { transcriptParts } from "../claude/transcript.ts";
import { usageError } from "../system/failure.ts";
import { namesIn, stampOf } from "../system/files.ts";
import { conversationId, Store } from "./store.ts";

const LONGEST_NAME_BYTES = 80;
const UNNAMED_KEPT_MS = 30 * 24 * 3600 * 1000;

/** Where conversations are kept, below the state directory. */
export class Catalog {
  private readonly named: string;
  private readonly unnamed: string;

  constructor(stateDirectory: string) {
    this.named = join(stateDirectory, "chats");
    this.unnamed = join(stateDirectory, "conversations");
  }

  directoryOf(name: string): string {
    if (!name.trim() || /[/\p{Cc}]|^\.\.?$/u.test(name) || Buffer.byteLength(name) > LONGEST_NAME_BYTES) {
      throw usageError(
        `a chat's name is 1 to ${LONGEST_NAME_BYTES} bytes with no slash or control character, and not . or ..`,
      );
    }
    // Only lower-case ASCII, so that names stay apart on a file system that folds case or accents.
    const encoded = name
      .normalize("NFC")
      .replace(/[^a-z0-9_-]+/g, (run) => Buffer.from(run).toString("hex").replace(/../g, "%$&"));
    return join(this.named, encoded);
  }

  newDirectory(): string {
    return join(this.unnamed, randomUUID());
  }

  /** Those that have had a turn, the most recent first. */
  list(): { store: Store; updated: Date }[] {
    return this.stores()
      .filter((store) => stampOf(store.ledgerPath) && idOf(store))
      .map((store) => ({ store, updated: statSync(store.ledgerPath).mtime }))
      .sort((a, b) => b.updated.getTime() - a.updated.getTime());
  }

  /** By name, by id or the start of one, or by the id of a conversation that claude had without us. */
  find(wanted: string, claudeHome: string): Store {
    const stores = this.stores().filter(idOf);
    const byName = stores.filter(({ record }) => record.name?.normalize("NFC") === wanted.normalize("NFC"));
    const [found, other] =
      byName.length > 0 ? byName : stores.filter(({ record }) => wanted.length >= 4 && record.id?.startsWith(wanted));
    if (other) throw usageError(`more than one conversation's id starts with ${wanted}; give more of it`);
    if (found) return found;
    if (!conversationId.safeParse(wanted).success || transcriptParts(claudeHome, wanted).length === 0) {
      throw usageError(`there is no conversation named ${wanted}; /chats lists them`);
    }
    const adopted = new Store(join(this.unnamed, wanted));
    adopted.update({ id: wanted });
    return adopted;
  }

  /** Frees a name. What was said under it stays, as an unnamed conversation. */
  setAside(store: Store): void {
    if (!store.record.id) return;
    const kept = new Store(this.newDirectory());
    kept.update({ ...store.record, name: undefined, claude: undefined });
    if (stampOf(store.ledgerPath)) cpSync(store.ledgerPath, kept.ledgerPath);
    if (stampOf(store.transcriptCopy)) cpSync(store.transcriptCopy, kept.transcriptCopy);
    store.reset();
  }

  /** Drops old unnamed conversations whose transcripts claude has deleted. */
  prune(claudeHome: string): void {
    for (const store of this.stores([this.unnamed])) {
      if (Date.now() - statSync(store.directory).mtimeMs < UNNAMED_KEPT_MS) continue;
      const id = idOf(store);
      if (id === null || (id && transcriptParts(claudeHome, id).length > 0)) continue;
      rmSync(store.directory, { recursive: true, force: true });
    }
  }

  private stores(parents = [this.named, this.unnamed]): Store[] {
    return parents.flatMap((parent) => namesIn(parent).map((name) => new Store(join(parent, name))));
  }
}

/** Null for a record that is damaged or too new: it hides no other, and is never pruned. */
function idOf(store: Store): string | undefined | null {
  try {
    return store.record.id;
  } catch {
    return null;
  }
}
