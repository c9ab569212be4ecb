import { expect, test } from "vitest";
import { variablesFor } from "../../src/claude/variables.ts";
import { environmentOf } from "../../src/protocol/environment.ts";

const launch = (variables, fields) => ({ cwd: "/", env: environmentOf(variables), ...fields });
const change = (before, after, fields, audience = { nothingRan: false, hasServers: false }) =>
  variablesFor(launch(before, fields), launch(after, fields), audience);

test.each(["VIRTUAL_ENV", "NODE_ENV", "KUBECONFIG", "GIT_INDEX_FILE", "lower_case"])("%s changes in place", (name) => {
  expect(change({ OLDPWD: "/a" }, { OLDPWD: "/b", [name]: "x" })).toEqual({ [name]: "x" });
});

test.each([
  ...["ANTHROPIC_API_KEY", "CLAUDE_CONFIG_DIR", "AWS_PROFILE", "https_proxy", "NODE_EXTRA_CA_CERTS", "HOME"],
  ...["MAX_THINKING_TOKENS", "GIT_DIR", "TMP", "BASH_ENV", "BASH_DEFAULT_TIMEOUT_MS", "LD_PRELOAD", "not-a-name"],
])("%s takes a restart", (name) => {
  expect(change({}, { [name]: "x" })).toBeUndefined();
});

test("so does a variable that claude's settings give, and the loss of one of git's", () => {
  expect(change({}, { STAGE: "x" }, { overriddenVariables: ["STAGE"] })).toBeUndefined();
  expect(change({ GIT_INDEX_FILE: "x" }, {})).toBeUndefined();
});

test("a spare takes what its hooks and servers will see, but cannot lose a variable", () => {
  const [fields, spare] = [{ runsCommands: "at start" }, { nothingRan: true, hasServers: true }];
  expect(change({ PATH: "/a" }, { PATH: "/b", STAGE: "x" }, fields, spare)).toEqual({ PATH: "/b", STAGE: "x" });
  expect(change({ STAGE: "x" }, {}, {}, spare)).toBeUndefined();
});
