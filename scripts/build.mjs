// Bundles src/ into dist/, and writes the default snippets and completions into shell/.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { thirdPartyNotices } from "./notices.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");

/** @satisfies {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: "node",
  target: "node20",
  legalComments: "eof",
  metafile: true,
  write: false,
};

/** @type {Record<string, string>} */
const modules = { cli: "src/cli/main.ts", helper: "src/cli/helper-main.ts", defaults: "src/cli/generated-files.ts" };

// The client is one CommonJS file, since Node's loader for ES modules takes longer to start than all that the client
// does. What it imports lazily stays outside, as entry points of the main bundle.
const client = await build({
  ...common,
  entryPoints: { client: "src/cli/client-main.ts" },
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  plugins: [
    {
      name: "lazy-parts",
      setup: (plugin) =>
        plugin.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
          if (kind !== "dynamic-import") return undefined;
          const name = `client-${basename(path, ".ts")}`;
          modules[name] = join(resolveDir, path);
          return { path: `./${name}.js`, external: true };
        }),
    },
  ],
});

const main = await build({
  ...common,
  entryPoints: modules,
  // Each dynamic import becomes a file that only its own path loads.
  splitting: true,
  format: "esm",
  external: ["bufferutil", "utf-8-validate"],
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});

const notices = thirdPartyNotices([client.metafile, main.metafile], root);
const files = [
  ...client.outputFiles,
  ...main.outputFiles,
  { path: join(dist, "THIRD-PARTY-NOTICES.txt"), contents: notices },
];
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
