import { randomUUID } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { allTranscripts } from "../claude/transcript.ts";
import { usageError } from "../system/failure.ts";
import { namesIn, stampOf } from "../system/files.ts";
import { UNKNOWN_EXPOSURE } from "../system/migrations.ts";
import { type ConversationRecord, NAMED, Store, UNNAMED } from "./store.ts";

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

  /** Those that have begun. Each record is read once, since there may be thousands. */
  all(stores = this.stores()): { store: Store; record: ConversationRecord }[] {
    return stores.flatMap((store) => {
      const record = recordOf(store);
      return record?.id ? { store, record } : [];
    });
  }

  stores(): Store[] {
    return [this.named, this.unnamed].flatMap((parent) =>
      namesIn(parent).map((name) => new Store(`${parent}/${name}`)),
    );
  }

  /** By name, or by id or the start of one. Only an id is found of a conversation that claude had without us. */
  async find(wanted: string, claudeHome: string): Promise<Store | string> {
    const stores = this.all();
    const named = stores.find(({ record }) => record.name?.normalize("NFC") === wanted.normalize("NFC"));
    if (named) return named.store;
    const claudes = (await allTranscripts(claudeHome))?.keys() ?? [];
    const known = new Set([...stores.map(({ record }) => record.id), ...claudes]);
    const [id, other] = known.has(wanted)
      ? [wanted]
      : [...known].filter((one) => wanted.length >= 4 && one?.startsWith(wanted));
    if (other) throw usageError(`more than one conversation's id starts with ${wanted}; give more of it`);
    if (!id) throw usageError(`there is no conversation named ${wanted}; /chats lists them`);
    return stores.find(({ record }) => record.id === id)?.store ?? id;
  }

  /** Gives one of claude's own conversations a record here. */
  adopt(id: string, cwd: string | undefined): Store {
    const usual = new Store(join(this.unnamed, id));
    // It was adopted before, and that record has since gone on with a copy.
    const store = (recordOf(usual)?.id ?? id) === id ? usual : new Store(this.newDirectory());
    store.update({ id, cwd, adopted: true, movedTo: undefined, exposure: UNKNOWN_EXPOSURE });
    return store;
  }

  /** No claude may be running on the conversation. Returns where it is now. */
  async rename(store: Store, name: string, signal: AbortSignal): Promise<Store> {
    const target = new Store(this.directoryOf(name));
    if (target.directory === store.directory) return store;
    const requireFree = (): void => {
      if (target.record.id) throw usageError(`there is a chat named ${name} already; /delete or /rename it first`);
    };
    // Before the lock too, or two shells that swap names would wait for each other.
    requireFree();
    const unlock = await target.lock(signal);
    try {
      requireFree();
      store.moveTo(target, name);
      store.update({ movedTo: { directory: target.directory, name }, effort: undefined, settings: undefined });
      return target;
    } finally {
      unlock();
    }
  }

  /** Drops old unnamed conversations whose transcripts claude has deleted. A question can come between any two. */
  async prune(usualHomes: string[]): Promise<void> {
    const transcripts = new Map<string, Map<string, unknown> | undefined>();
    const mayHold = async (home: string, id: string): Promise<boolean> => {
      if (!transcripts.has(home)) transcripts.set(home, await allTranscripts(home));
      // A directory that is missing may be on a disk that is not mounted just now.
      return transcripts.get(home)?.has(id) ?? !usualHomes.includes(home);
    };
    for (const name of await readdir(this.unnamed)) {
      const store = new Store(join(this.unnamed, name));
      const stats = await stat(store.directory).catch(() => undefined);
      if (!stats || Date.now() - stats.mtimeMs < UNNAMED_KEPT_MS) continue;
      const record = recordOf(store);
      const id = record?.id;
      let kept = !record || stampOf(store.retryBackup) !== "";
      for (const home of id ? [record.home ?? [], usualHomes].flat() : []) kept ||= await mayHold(home, id ?? "");
      if (!kept) await rm(store.directory, { recursive: true, force: true });
    }
  }
}

/** Undefined for a record that is damaged or too new: it hides no other, and is never pruned. */
function recordOf(store: Store): ConversationRecord | undefined {
  try {
    return store.record;
  } catch {
    return undefined;
  }
}
