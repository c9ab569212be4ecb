import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { transcriptIds, transcriptParts } from "../claude/transcript.ts";
import { usageError } from "../system/failure.ts";
import { namesIn, stampOf } from "../system/files.ts";
import { conversationId, NAMED, Store, UNNAMED } from "./store.ts";

const LONGEST_NAME_BYTES = 80;
const UNNAMED_KEPT_MS = 30 * 24 * 3600 * 1000;

/** Where conversations are kept, below the state directory. */
export class Catalog {
  private readonly named: string;
  private readonly unnamed: string;

  constructor(stateDirectory: string) {
    this.named = join(stateDirectory, NAMED);
    this.unnamed = join(stateDirectory, UNNAMED);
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
      .flatMap((store) => {
        const written = [store.ledgerPath, store.transcriptCopy].find((path) => stampOf(path));
        return written && idOf(store) ? { store, updated: statSync(written).mtime } : [];
      })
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

  /** Drops old unnamed conversations whose transcripts claude has deleted. A question can come between any two. */
  async prune(usualHomes: string[]): Promise<void> {
    const transcripts = new Map<string, Set<string> | undefined>();
    const mayHold = async (home: string, id: string): Promise<boolean> => {
      if (!transcripts.has(home)) transcripts.set(home, await transcriptIds(home));
      // A directory that is missing may be on a disk that is not mounted just now.
      return transcripts.get(home)?.has(id) ?? !usualHomes.includes(home);
    };
    for (const name of await readdir(this.unnamed)) {
      const store = new Store(join(this.unnamed, name));
      const stats = await stat(store.directory).catch(() => undefined);
      if (!stats || Date.now() - stats.mtimeMs < UNNAMED_KEPT_MS) continue;
      const id = idOf(store);
      let kept = id === null;
      for (const home of id ? [store.record.home ?? [], usualHomes].flat() : []) kept ||= await mayHold(home, id ?? "");
      if (!kept) await rm(store.directory, { recursive: true, force: true });
    }
  }

  private stores(): Store[] {
    return [this.named, this.unnamed].flatMap((parent) => namesIn(parent).map((name) => new Store(join(parent, name))));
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
