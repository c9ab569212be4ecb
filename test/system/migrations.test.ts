import { expect, test } from "vitest";
import { migrateRecord, migrateTrust } from "../../src/system/migrations.ts";

test.each([
  ["a folder named by the id", { id: "a" }, "/state/conversations/a", true],
  ["any other folder", { id: "a" }, "/state/conversations/b", undefined],
  ["a record that says so", { id: "a", adopted: true }, "/state/chats/notes", true],
])("adoption is told by %s", (_, record, directory, adopted) => {
  expect(migrateRecord(record, directory).adopted).toBe(adopted);
});

test("a conversation that does not say what it holds counts as holding piped text, once it has begun", () => {
  const exposure = { holdsData: false, namedPaths: ["/etc"] };
  expect(migrateRecord({ id: "a" }, "/b").exposure).toEqual({ holdsData: true, namedPaths: [] });
  expect(migrateRecord({ id: "a", exposure }, "/b").exposure).toBe(exposure);
  expect(migrateRecord({}, "/b")).toEqual({});
});

test("only trust that names no servers is migrated", () => {
  const trust = { directories: { "/old": true, "/new": true, "/no": false }, servers: { "/new": [] } };
  const migrated = migrateTrust(trust, (directory) => [`of ${directory}`]);
  expect(migrated).toEqual({ ...trust, servers: { "/new": [], "/old": ["of /old"] } });
  expect(migrateTrust(migrated, () => ["other"])).toBeUndefined();
});
