// Bundles src/ for a quick start. Each entry point is a small CommonJS file with what it imports statically, since
// Node's loader for ES modules takes longer to start than all that the client does. Whatever they import lazily goes
// into one core.js, which src/cli/load-core.ts loads from V8's bytecode.
import { join, relative } from "node:path";
import { build } from "esbuild";

const ENTRY_POINTS = {
  "cli.js": "src/cli/main.ts",
  "helper.js": "src/cli/helper-main.ts",
  "client.cjs": "src/cli/client-main.ts",
};
/** Code that V8 loads from bytecode cannot call import(), so this stays a file of its own. */
const NATIVE_IMPORT = "import-module";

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
      ...options,
      absWorkingDir: root,
      bundle: true,
      platform: "node",
      target: "node20",
      format: "cjs",
      legalComments: "eof",
      external: ["bufferutil", "utf-8-validate"],
      define: { "import.meta.url": "__fileUrl" },
      banner: { js: '"use strict"; const __fileUrl = require("node:url").pathToFileURL(__filename).href;' },
      metafile: true,
      write: false,
    });
    files[name] = outputFiles[0]?.text ?? "";
    metafiles.push(metafile);
  };

  /** @type {import("esbuild").Plugin} */
  const lazyImportsFromCore = {
    name: "core",
    setup(plugin) {
      plugin.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import" ? { namespace: "core", path: relative(root, join(resolveDir, path)) } : undefined,
      );
      plugin.onLoad({ filter: /./, namespace: "core" }, ({ path }) => {
        parts.add(path);
        const contents = `module.exports = require("./src/cli/load-core.ts").loadPart(${JSON.stringify(path)});`;
        return { contents, resolveDir: root };
      });
    },
  };
  for (const [name, source] of Object.entries(ENTRY_POINTS))
    await add(name, { entryPoints: [source], plugins: [lazyImportsFromCore] });

  /** @type {import("esbuild").Plugin} */
  const keepNativeImport = {
    name: NATIVE_IMPORT,
    setup: (plugin) =>
      plugin.onResolve({ filter: RegExp(NATIVE_IMPORT) }, () => ({ path: `./${NATIVE_IMPORT}.js`, external: true })),
  };
  const rows = [...parts].sort().map((path) => `"${path}": () => require("./${path}"),`);
  await add("core.js", {
    stdin: { contents: `module.exports = {\n${rows.join("\n")}\n};`, resolveDir: root },
    plugins: [keepNativeImport],
  });
  files["core.js"] = `(function (module, require, __filename) {${files["core.js"]}\n})`;
  await add(`${NATIVE_IMPORT}.js`, { entryPoints: [`src/system/${NATIVE_IMPORT}.ts`] });
  return { files, metafiles };
}
