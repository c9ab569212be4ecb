import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPO } from "../support/sandbox.mjs";

// Refused bytecode changes nothing but the time, so no other test would notice.
test("the core and the libraries are loaded from the bytecode that the build kept", () => {
  const spy = `
    const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(...args) {
        super(...args);
        console.log("rejected:", this.cachedDataRejected);
      }
    };
    process.argv.push("cc-shell", "--version");
    require(${JSON.stringify(join(REPO, "dist/cli.js"))});`;
  expect(execFileSync(process.execPath, ["-e", spy], { encoding: "utf8", env: {} })).toMatch(
    /^(rejected: false\n){2}\d/,
  );
});
