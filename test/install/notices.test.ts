import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { thirdPartyNotices } from "../../scripts/notices.mjs";
import { REPO } from "../support/sandbox.mjs";
import { scratch } from "../support/scratch.mjs";

const metafile = (...paths) => ({ inputs: Object.fromEntries(paths.map((path) => [path, {}])) });

function install(root, folder, version, files) {
  const manifest = JSON.stringify({ name: folder.split("node_modules/").at(-1), version });
  mkdirSync(join(root, folder), { recursive: true });
  for (const [name, text] of Object.entries({ ...files, "package.json": manifest })) {
    writeFileSync(join(root, folder, name), text);
  }
}

test("each version of a package in any metafile is listed once, with its texts", () => {
  const root = scratch();
  install(root, "node_modules/plain", "2.0.0", { license: "new terms\n", "index.js": "code" });
  install(root, "node_modules/@scope/outer", "1.0.0", { "LICENSE-MIT.txt": "outer terms", NOTICE: "thanks" });
  install(root, "node_modules/@scope/outer/node_modules/plain", "1.0.0", { COPYING: "old terms" });
  install(root, "node_modules/unused", "1.0.0", { LICENSE: "unused terms" });
  const metafiles = [
    metafile("src/main.ts", "node_modules/plain/index.js", "node_modules/@scope/outer/lib/a.js"),
    metafile("node_modules/plain/other.js", "node_modules/@scope/outer/node_modules/plain/index.js"),
  ];
  const [, ...notices] = thirdPartyNotices(metafiles, root).split(/\n+=+\n/);
  expect(notices).toEqual([
    "@scope/outer 1.0.0\n\nouter terms\n\nthanks",
    "plain 1.0.0\n\nold terms",
    "plain 2.0.0\n\nnew terms\n",
  ]);
});

test.each([{}, { LICENSE: "\n" }, { NOTICE: "thanks" }])("a package with only %j is refused by name", (files) => {
  const root = scratch();
  install(root, "node_modules/bare", "1.2.3", files);
  expect(() => thirdPartyNotices([metafile("node_modules/bare/index.js")], root)).toThrow(
    /bare 1\.2\.3 .* no licence text/,
  );
});

test("the build's notices name every package whose code is in dist/", () => {
  const read = (name) => readFileSync(join(REPO, "dist", name), "utf8");
  const code = readdirSync(join(REPO, "dist"), { recursive: true })
    .filter((name) => /\.[cm]?js$/.test(name))
    .map(read);
  // esbuild puts each module's path in a comment above its code.
  const comments = code.join("\n").matchAll(/^\/\/ \S*node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
  const bundled = new Set([...comments].map(([, name]) => name));
  const listed = [...read("THIRD-PARTY-NOTICES.txt").matchAll(/^={80}\n(\S+)/gm)].map(([, name]) => name);
  expect(bundled).toContain("zod");
  expect(listed).toEqual(expect.arrayContaining([...bundled]));
});
