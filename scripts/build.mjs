// Bundles src/ into dist/, and writes the default snippets and completions into shell/.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { thirdPartyNotices } from "./notices.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: { cli: "src/cli/main.ts", helper: "src/helper/main.ts", defaults: "src/generate/defaults.ts" },
  outdir: dist,
  bundle: true,
  // Each dynamic import becomes a file that only its own path loads.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  legalComments: "eof",
  external: ["bufferutil", "utf-8-validate"],
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  metafile: true,
  write: false,
});

const notices = { path: join(dist, "THIRD-PARTY-NOTICES.txt"), contents: thirdPartyNotices([metafile], root) };
const files = [...outputFiles, notices];
for (const { path, contents } of files) replace(path, contents);
for (const name of readdirSync(dist)) {
  if (!files.some(({ path }) => path === join(dist, name))) rmSync(join(dist, name));
}
/** @type {{ defaultFiles(): Record<string, string> }} */
const { defaultFiles } = await import(pathToFileURL(join(dist, "defaults.js")).href);
for (const [name, text] of Object.entries(defaultFiles())) replace(join(root, "shell", name), text);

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
