// What would make `npm ci` print a warning, or tie it to one registry.
import { minVersion, satisfies } from "semver";
import { expect, test } from "vitest";
import lock from "../../package-lock.json";
import manifest from "../../package.json";

const locked = Object.entries(lock.packages)
  .filter(([folder]) => folder)
  .map(([folder, entry]) => ({ ...entry, name: folder.split("node_modules/").at(-1) }));
const namesOf = (packages) => packages.map(({ name }) => name);

// Later releases of eslint's cache packages need Node 22, so `overrides` in package.json holds them back.
test("every locked package accepts our lowest Node", () => {
  const lowest = minVersion(manifest.engines.node);
  const demanding = locked.filter(({ engines }) => engines?.node);
  expect(demanding).not.toEqual([]);
  expect(namesOf(demanding.filter(({ engines }) => !satisfies(lowest, engines.node)))).toEqual([]);
});

// esbuild's script is refused: its program comes in an optional dependency, and works without it.
test("package.json allows or refuses every install script", () => {
  const scripted = namesOf(locked.filter(({ hasInstallScript }) => hasInstallScript));
  expect(Object.keys(manifest.allowScripts)).toEqual(expect.arrayContaining(scripted));
});

test("the lock file names no registry; write it with --omit-lockfile-registry-resolved", () => {
  expect(namesOf(locked.filter(({ resolved }) => resolved))).toEqual([]);
});
