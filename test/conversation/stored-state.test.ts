import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Catalog } from "../../src/conversation/catalog.ts";
import { Store } from "../../src/conversation/store.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { isTrusted } from "../../src/settings/trust.ts";
import { scratch } from "../support/scratch.mjs";

// Users have these files. Every later release must open them as they stand here.
const VERSION_1 = {
  "cc-shell/chats/%43af%c3%a9%201/record.json":
    '{"version":1,"name":"Café 1","id":"abcd-1","cwd":"/w","system":"Be brief"}',
  "cc-shell/chats/%43af%c3%a9%201/turns.jsonl":
    '{"version":1,"outcome":"answered","model":"m","cost_usd":0.5,"usage":{"input_tokens":1,"output_tokens":2,"cache_creation_input_tokens":3,"cache_read_input_tokens":4}}\n',
  "cc-shell/chats/%43af%c3%a9%201/transcript.jsonl": '{"type":"user"}\n',
  "cc-shell/trust.json": '{"version":1,"directories":{"/w":true,"/w/not":false}}',
};

test("a version 1 chat opens whole, by its name in either Unicode form", () => {
  const root = scratch(VERSION_1);
  const store = new Store(new Catalog(join(root, "cc-shell")).directoryOf("Café 1".normalize("NFD")));
  expect(store.record).toMatchObject({ name: "Café 1", id: "abcd-1", system: "Be brief" });
  expect(store.spending()).toMatchObject([{ cost_usd: 0.5, usage: { cache_read_input_tokens: 4 } }]);
  expect(store.transcript(environmentOf({ HOME: root }))).toBe('{"type":"user"}\n');
});

test("version 1 trust holds", () => {
  const root = scratch(VERSION_1);
  const env = environmentOf({ HOME: root, XDG_STATE_HOME: root });
  expect(["/w/sub", "/w/not/sub", "/other"].map((directory) => isTrusted(directory, env))).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['{"version":2,"id":"x"}', "newer cc-shell"],
  ['{"version":1,"id":', "is damaged"],
  ['{"version":1,"id":"../x"}', "is damaged"],
])("the record %s is reported and not overwritten", (content, message) => {
  const root = scratch({ "record.json": content });
  expect(() => new Store(root).update({ cwd: "/" })).toThrow(message);
  expect(readFileSync(join(root, "record.json"), "utf8")).toBe(content);
});
