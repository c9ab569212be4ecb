// Bundles src/ for a quick start. Each entry point is a small CommonJS file with what it imports statically, since
// Node's loader for ES modules takes longer to start than all that the client does. Whatever they import lazily goes
// into one core.js, which src/cli/load-core.ts loads from V8's bytecode. The large libraries that a question does not
// need are a second such file, and the client is a third.
import { join, relative } from "node:path";
import { build } from "esbuild";
import { NODE_CHECK, OLDEST_SYNTAX } from "./node-check.mjs";

const ENTRY_POINTS = {
  "cli.js": "src/cli/main.ts",
  "helper.js": "src/cli/helper-main.ts",
  "client.cjs": "src/cli/client-main.ts",
  "recorder.js": "src/cli/recorder-main.ts",
  "node-path.js": "src/cli/node-path.ts",
};
const CLIENT = "src/cli/client-modes.ts";
/** Only libraries need it, and it takes half a millisecond. */
const FILE_URL = 'const __fileUrl = require("node:url").pathToFileURL(__filename).href;';
/** Code that V8 loads from bytecode cannot call import(), so this stays a file of its own. */
const NATIVE_IMPORT = "import-module";
/** Each with what is imported of it, if that is not its named exports. */
const LIBRARIES = { diff: "", execa: "", mustache: "", tinyglobby: "", ws: "", yargs: ".default" };
export const BUNDLES = ["core", "client-core", "libraries"];

/**
 * @param {string} root
 * @param {string[]} moreParts Sources that the core must offer although no entry point imports them.
 * @returns {Promise<{ files: Record<string, string>, metafiles: import("esbuild").Metafile[] }>}
 */
export async function bundle(root, moreParts) {
  /** @type {Record<string, string>} */
  const files = { "package.json": '{ "type": "commonjs" }\n' };
  /** @type {import("esbuild").Metafile[]} */
  const metafiles = [];
  const parts = new Set(moreParts);

  /** @type {(name: string, options: import("esbuild").BuildOptions) => Promise<void>} */
  const add = async (name, options) => {
    const { outputFiles, metafile } = await build({
      target: "node20",
      banner: { js: '"use strict";' },
      ...options,
      absWorkingDir: root,
      bundle: true,
      platform: "node",
      format: "cjs",
      legalComments: "eof",
      external: ["bufferutil", "utf-8-validate"],
      define: { "import.meta.url": "__fileUrl", "import.meta.filename": "__filename" },
      metafile: true,
      write: false,
    });
    files[name] = outputFiles[0]?.text ?? "";
    metafiles.push(metafile);
  };

  /** @type {(bundle: string, part: string) => import("esbuild").OnLoadResult} */
  const standIn = (bundle, part) => ({
    contents: `module.exports = require("./src/cli/load-core.ts").loadPart("${bundle}", "${part}");`,
    resolveDir: root,
  });

  /** @type {import("esbuild").Plugin} */
  const lazyImportsFromCore = {
    name: "core",
    setup(plugin) {
      plugin.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import" ? { namespace: "core", path: relative(root, join(resolveDir, path)) } : undefined,
      );
      plugin.onLoad({ filter: /./, namespace: "core" }, ({ path }) => {
        parts.add(path);
        return standIn("core", path);
      });
    },
  };
  const checked = { target: OLDEST_SYNTAX, banner: { js: `"use strict";\n${NODE_CHECK}` } };
  for (const [name, source] of Object.entries(ENTRY_POINTS))
    await add(name, { ...checked, entryPoints: [source], plugins: [lazyImportsFromCore] });

  /** @type {import("esbuild").Plugin} */
  const keepNativeImport = {
    name: NATIVE_IMPORT,
    setup: (plugin) =>
      plugin.onResolve({ filter: RegExp(NATIVE_IMPORT) }, () => ({ path: `./${NATIVE_IMPORT}.js`, external: true })),
  };
  /** @type {import("esbuild").Plugin} */
  const librariesApart = {
    name: "libraries",
    setup(plugin) {
      const filter = RegExp(`^(${Object.keys(LIBRARIES).join("|")})$`);
      plugin.onResolve({ filter }, ({ path }) => ({ namespace: "libraries", path }));
      plugin.onLoad({ filter, namespace: "libraries" }, ({ path }) => standIn("libraries", path));
    },
  };
  /** @type {(name: string, rows: string[], plugins: import("esbuild").Plugin[]) => Promise<void>} */
  const addParts = async (name, rows, plugins) => {
    await add(name, { stdin: { contents: `module.exports = {\n${rows.join("\n")}\n};`, resolveDir: root }, plugins });
    files[name] =
      `(function (module, require, __filename) {"use strict"; ${files[name]?.includes("__fileUrl") ? FILE_URL : ""}${files[name]}\n})`;
  };
  /** @param {string} path */
  const rowFor = (path) => `"${path}": () => require("./${path}"),`;
  await addParts("client-core.js", [rowFor(CLIENT)], [lazyImportsFromCore]);
  const sources = [...parts].sort().map(rowFor);
  await addParts("core.js", sources, [keepNativeImport, librariesApart]);
  const libraries = Object.entries(LIBRARIES).map(([name, member]) => `${name}: () => require("${name}")${member},`);
  await addParts("libraries.js", libraries, []);
  await add(`${NATIVE_IMPORT}.js`, { entryPoints: [`src/system/${NATIVE_IMPORT}.ts`] });
  return { files, metafiles };
}
