// Bundles src/ into dist/, and writes the default snippets and completions into shell/, and the man page into man/.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { bundle, BUNDLES } from "./bundle.mjs";
import { thirdPartyNotices } from "./notices.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");

const GENERATOR = "src/cli/generated-files.ts";

const { files, metafiles } = await bundle(root, [GENERATOR]);
const scripts = new Map(BUNDLES.map((name) => [name, compileWhole(files[`${name}.js`] ?? "")]));
const bytecode = [...scripts].map(([name, script]) => [
  `${name}-${process.version}-${process.platform}-${process.arch}.bytecode`,
  script.createCachedData(),
]);
const outputs = {
  ...Object.fromEntries(bytecode),
  "THIRD-PARTY-NOTICES.txt": thirdPartyNotices(metafiles, root),
  ...files,
};
for (const [name, content] of Object.entries(outputs)) replace(join(dist, name), content);
for (const name of readdirSync(dist)) if (!(name in outputs)) rmSync(join(dist, name));

const module = { exports: /** @type {Record<string, () => { defaultFiles(): Record<string, string> }>} */ ({}) };
scripts.get("core")?.runInThisContext()(module, createRequire(join(dist, "core.js")), join(dist, "core.js"));
for (const [name, text] of Object.entries(module.exports[GENERATOR]?.().defaultFiles() ?? {}))
  replace(join(root, name), text);

/**
 * V8 otherwise compiles a function only when it is first called, and keeps no bytecode for it.
 * @param {string} code
 */
function compileWhole(code) {
  setFlagsFromString("--no-lazy");
  const script = new Script(code);
  setFlagsFromString("--lazy");
  return script;
}

/**
 * In one step, and only if it differs: shells that are open may be running from this checkout.
 * @param {string} path
 * @param {string | Uint8Array} content
 */
function replace(path, content) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.tmp`, content);
  renameSync(`${path}.tmp`, path);
}
