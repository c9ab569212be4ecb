import { dirname, join, relative, resolve, sep } from "node:path";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/**
 * The folders of src/ from the bottom up. Each may import those on the earlier rows, and no other.
 * `ask` stands for the files directly in that folder.
 */
const LAYERS = [
  ["protocol", "system"],
  ["claude", "render", "ask/options"],
  ["settings", "context", "proposal"],
  ["snapshots"],
  ["conversation"],
  ["input", "runtime", "ask/session"],
  ["ask/steering"],
  ["ask/call"],
  ["ask/context", "ask/briefing", "ask/ahead"],
  ["ask/handover"],
  ["ask/approval"],
  ["ask/tools"],
  ["ask/question"],
  ["ask/jobs", "ask/each", "ask/follow"],
  ["ask/submit"],
  ["ask/commands"],
  ["ask"],
  ["helper", "client", "shells", "bench", "recorder"],
  ["setup"],
  ["cli"],
];

/** The client starts for each question, so the rest of src/ may only be loaded by the files that it imports lazily. */
const CLIENT = {
  loads: ["protocol", "system", "runtime", "ask/options"],
  lazyFiles: ["src/client/in-process.ts", "src/client/repl*.ts", "src/client/pager.ts"],
};

const folderOf = (file) => relative(join(import.meta.dirname, "src"), dirname(file)).split(sep);
const roomOf = (file) =>
  folderOf(file)
    .slice(0, folderOf(file)[0] === "ask" ? 2 : 1)
    .join("/");
const rowOf = (room) => LAYERS.findIndex((row) => row.includes(room));

const importsPointDown = {
  meta: { schema: false },
  create(context) {
    const room = roomOf(context.filename);
    const allowed = context.options[0] ?? LAYERS.slice(0, Math.max(0, rowOf(room))).flat();
    const check = ({ source }) => {
      if (!source?.value?.match(/^\..*\.ts$/)) return;
      const target = roomOf(resolve(dirname(context.filename), source.value));
      if (target !== room && !allowed.includes(target))
        context.report({
          node: source,
          message: `${room}/ may not import ${target}/; see LAYERS in eslint.config.js.`,
        });
    };
    return { "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": check };
  },
};

export default defineConfig(
  { ignores: ["dist", ".cache"] },
  js.configs.recommended,
  typescript.configs.recommended,
  // Terminal control characters are this project's daily business.
  { languageOptions: { globals: globals.node }, rules: { "no-control-regex": "off" } },
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { layers: { rules: { "imports-point-down": importsPointDown } } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "layers/imports-point-down": "error",
    },
  },
  {
    files: ["src/client/*.ts"],
    ignores: CLIENT.lazyFiles,
    rules: { "layers/imports-point-down": ["error", CLIENT.loads] },
  },
);
