import { type Digest, digestOf } from "../claude/digest.ts";
import { allTranscripts, folderFor } from "../claude/transcript.ts";
import { bytesOf, modifiedAt, stampOf } from "../system/files.ts";
import type { Catalog } from "./catalog.ts";
import type { ConversationRecord, Store } from "./store.ts";
import { settleAbandonedRetry } from "./undo.ts";

/** A past conversation, before its transcript is read. */
export interface Listed {
  id: string;
  /** None for one of claude's own. */
  store?: Store;
  record?: ConversationRecord;
  updated: number;
  files: string[];
}

/** Where the user is: claude's config directory, and the working directory. */
export interface Whereabouts {
  home: string;
  cwd: string;
}

export interface Listing {
  /** All of ours that still have a transcript, and claude's own that may be of this directory. The newest first. */
  conversations: Listed[];
  /** Also true for claude's own in other directories. */
  exists: (id: string) => boolean;
}

export async function listConversations(catalog: Catalog, { home, cwd }: Whereabouts): Promise<Listing> {
  const found = catalog.stores();
  // A backup that cannot be put back is reported when its conversation is used, and hides no other.
  await Promise.allSettled(found.map(settleAbandonedRetry));
  const stores = catalog.all(found);
  const homes = new Set([home, ...stores.flatMap(({ record }) => record.home ?? [])]);
  const transcripts = new Map(
    await Promise.all([...homes].map(async (one) => [one, await allTranscripts(one)] as const)),
  );

  const ours = stores.map(({ store, record }): Listed => {
    const { id = "", name, home: itsHome = home } = record;
    const copy = (name !== undefined || !transcripts.get(itsHome)?.has(id)) && stampOf(store.transcriptCopy);
    const claudes = [...new Set([itsHome, home])].flatMap((one) => transcripts.get(one)?.get(id) ?? []);
    const files = copy ? [store.transcriptCopy, ...claudes] : claudes;
    // claude also writes to a transcript as it exits, long after the last turn.
    return { id, store, record, files, updated: store.lastUsed ?? writtenAt(files) };
  });
  const known = new Set(ours.map(({ id }) => id));
  const folder = folderFor(cwd, home);
  const theirs = [...(transcripts.get(home) ?? [])]
    .filter(([id, files]) => !known.has(id) && files.some((file) => file.startsWith(folder)))
    .map(([id, files]): Listed => ({ id, files, updated: writtenAt(files) }));
  const conversations = [...ours, ...theirs]
    .filter(({ files }) => files.length > 0)
    .sort((a, b) => b.updated - a.updated);
  const listed = new Set(conversations.map(({ id }) => id));
  return { conversations, exists: (id) => listed.has(id) || transcripts.get(home)?.has(id) === true };
}

/** Of claude's own, one without an answer is mostly what a failed first question left behind. */
export function isWorthListing({ store }: Listed, digest: Digest, cwd: string): boolean {
  return digest.questions > 0 && (store !== undefined || (digest.answered && digest.directories.includes(cwd)));
}

/** Where a conversation is looked for. */
export interface Scope extends Whereabouts {
  /** Which directories at or below `cwd` count. By default it is that one alone. */
  includes?: (directory: string) => boolean;
  /** The directory of a conversation that does not count. */
  except?: string;
}

/** The conversation that had the last turn in this directory, with this account. */
export async function latestIn(catalog: Catalog, scope: Scope): Promise<[Listed, Digest] | undefined> {
  const { includes = (directory) => directory === scope.cwd, except } = scope;
  const lastHere = ({ store, record, updated }: Listed): number => {
    const { home = scope.home, cwd = scope.cwd, earlier } = record ?? {};
    if (home !== scope.home || (store && store.directory === except)) return 0;
    const turns = Object.entries({ ...earlier, [cwd]: updated });
    return Math.max(0, ...turns.map(([directory, time]) => (includes(directory) ? time : 0)));
  };
  const { conversations } = await listConversations(catalog, scope);
  const times = new Map(conversations.map((listed) => [listed, lastHere(listed)]));
  for (const [listed] of [...times].filter(([, time]) => time > 0).sort(([, a], [, b]) => b - a)) {
    const digest = digestOf(listed.files.map(bytesOf));
    if (isWorthListing(listed, digest, digest.directories.find(includes) ?? scope.cwd)) return [listed, digest];
  }
  return undefined;
}

function writtenAt(files: string[]): number {
  return Math.max(0, ...files.map((file) => modifiedAt(file) ?? 0));
}
