// Compiling a bundle is much of a process's start, so the build keeps V8's bytecode beside it. That fits only the
// Node that made it, and any other compiles as usual.
import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";
import { packagePath } from "../system/package-root.ts";

type Parts = Record<string, () => unknown>;
type Wrapper = (module: { exports: Parts }, require: NodeJS.Require, filename: string) => void;

const bundles = new Map<string, Parts>();

/** The exports of a source file that an entry point imports lazily, of the client, or of one of the large libraries. */
export function loadPart(bundle: "core" | "client-core" | "libraries", name: string): unknown {
  if (!bundles.has(bundle)) {
    const filename = packagePath("dist", `${bundle}.js`);
    const bytecode = packagePath("dist", `${bundle}-${process.version}-${process.platform}-${process.arch}.bytecode`);
    const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
    const run = new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext() as Wrapper;
    const module = { exports: {} };
    run(module, require, filename);
    bundles.set(bundle, module.exports);
  }
  return bundles.get(bundle)?.[name]?.();
}
