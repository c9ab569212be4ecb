import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPO } from "../support/sandbox.mjs";

// Refused bytecode changes nothing but the time, so no other test would notice.
test.each([
  ["the core and the libraries are", "cli.js", ["--version"], /^(rejected: false\n){2}\d/],
  ["the client is", "client.cjs", ["close", "/nowhere"], /^rejected: false\n$/],
])("%s loaded from the bytecode that the build kept", (_, entry, args, printed) => {
  const spy = `
    const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(...args) {
        super(...args);
        console.log("rejected:", this.cachedDataRejected);
      }
    };
    process.argv.push("cc-shell", ...${JSON.stringify(args)});
    require(${JSON.stringify(join(REPO, "dist", entry))});`;
  expect(execFileSync(process.execPath, ["-e", spy], { encoding: "utf8", env: {} })).toMatch(printed);
});
