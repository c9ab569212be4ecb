#!/usr/bin/env node
// A mock of `claude -p` that answers from a script. See test/README.md.
// The tests start it over a thousand times, and Node's loader for ES modules costs more than all that the mock does.
// So this runs main.mjs as one CommonJS file, which it makes anew when a source has changed.
const { readdirSync, renameSync, statSync } = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");

const bundle = join(__dirname, "../../../node_modules/.cache/mock-claude.cjs");
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;
const filesOf = (folder) => readdirSync(folder).map((name) => join(folder, name));
const sources = [__dirname, join(__dirname, "../model")].flatMap(filesOf);

if (Math.max(...sources.map(changedAt)) >= changedAt(bundle)) {
  // Under a name of its own, since other mocks may be starting.
  const outfile = `${bundle}.${process.pid}`;
  const flags = ["--bundle", "--platform=node", "--packages=external", "--log-level=error", `--outfile=${outfile}`];
  const esbuild = join(__dirname, "../../../node_modules/esbuild/bin/esbuild");
  const { execFileSync } = process.getBuiltinModule("node:child_process");
  execFileSync(esbuild, [join(__dirname, "main.mjs"), ...flags]);
  renameSync(outfile, bundle);
}
module.require(bundle);
