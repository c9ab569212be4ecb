import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { REPO } from "../support/sandbox.mjs";
import { scratch } from "../support/scratch.mjs";

const ENTRY_POINTS = ["cli.js", "client.cjs", "helper.js", "node-path.js"];

/** Runs an entry point on a Node that claims this version, and has no module to offer. */
function runAs(version, entry) {
  const directory = scratch({
    "old.cjs": `Object.defineProperty(process, "versions", { value: { node: "${version}" } });
      require("node:module").prototype.require = (name) => { throw new Error("no " + name); };`,
  });
  const args = ["--require", join(directory, "old.cjs"), join(REPO, "dist", entry)];
  return spawnSync(process.execPath, args, { encoding: "utf8", env: { HOME: directory } });
}

test.each([
  ["cli.js", "16.20.2", "20.19"],
  ["client.cjs", "18.20.8", "20.19"],
  ["helper.js", "20.18.3", "20.19"],
  ["node-path.js", "22.2.0", "22.3"],
])("%s tells Node %s that %s is needed, before it loads anything", (entry, version, needed) => {
  const advice = `needs Node ${needed} or later, not ${version} at ${process.execPath}; put a newer one first on PATH`;
  expect(runAs(version, entry)).toMatchObject({ status: 1, stdout: "", stderr: `cc-shell: this ${advice}\n` });
});

test.each(ENTRY_POINTS)("%s has no syntax that Node 12 lacks", (entry) => {
  const code = readFileSync(join(REPO, "dist", entry), "utf8");
  expect(transformSync(code, { target: "node12" }).code).toBe(transformSync(code).code);
});

test("the check asks for the Node that package.json does", () => {
  const { engines } = JSON.parse(readFileSync(join(REPO, "package.json"), "utf8"));
  expect(runAs("16.0.0", "cli.js").stderr).toContain(`Node ${/\d+\.\d+/.exec(engines.node)[0]} or later`);
});
