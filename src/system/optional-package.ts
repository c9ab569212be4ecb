import { codeOf, Failure } from "./failure.ts";
import { packagePath } from "./package-root.ts";

/** The recorder's two libraries are not bundled, so that an install can leave them out. */
export function loadOptional<Exports>(name: string): { exports: Exports; path: string } {
  const load = process.getBuiltinModule("node:module").createRequire(packagePath("package.json"));
  try {
    return { exports: load(name) as Exports, path: load.resolve(name) };
  } catch (error) {
    if (codeOf(error) !== "MODULE_NOT_FOUND") throw error;
    const missing = /^(@[^/]+\/)?[^/]+/.exec(name)?.[0];
    throw new Failure(`${missing} is not installed; install cc-shell again, with its optional dependencies`);
  }
}
