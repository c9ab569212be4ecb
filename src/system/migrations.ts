// The forms in which earlier releases stored things. Each is brought up to date as it is read, so that no other code
// has to know of it.
import { basename } from "node:path";

/** Of a conversation that claude or an earlier release began, nothing says what was piped into it. */
export const UNKNOWN_EXPOSURE = { holdsData: true, namedPaths: [] };

interface StoredRecord {
  id?: string;
  adopted?: boolean;
  exposure?: { holdsData: boolean; namedPaths: string[] };
}

/** The next write of the record stores the result. */
export function migrateRecord<T extends StoredRecord>(record: T, directory: string): T {
  if (!record.id) return record;
  return {
    ...record,
    // Only the folder's name used to show that a conversation had been begun in claude itself.
    adopted: record.adopted ?? (basename(directory) === record.id || undefined),
    exposure: record.exposure ?? UNKNOWN_EXPOSURE,
  };
}

interface StoredTrust {
  directories: Record<string, boolean>;
  servers?: Record<string, string[]>;
}

/**
 * /trust used to name no MCP servers, and approved them all. Such a decision becomes one for the servers that the project
 * has now, so the caller must store the result at once. Undefined if there is nothing to change.
 */
export function migrateTrust(trust: StoredTrust, serversOf: (directory: string) => string[]): StoredTrust | undefined {
  const { directories, servers } = trust;
  const unnamed = Object.keys(directories).filter((directory) => directories[directory] && !servers?.[directory]);
  if (unnamed.length === 0) return undefined;
  const named = Object.fromEntries(unnamed.map((directory) => [directory, serversOf(directory)]));
  return { directories, servers: { ...servers, ...named } };
}
