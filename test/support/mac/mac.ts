// A sandbox that plays a Mac, for vitest. set-up.sh describes the conditions.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { script } from "../lifecycle.ts";
import { REPO } from "../sandbox.mjs";
import { openShell } from "../shell.ts";

const NO_COMPILER = 3;

/** Only what is started in the sandbox is on the Mac, so ask through `script`. Takes the test's context. */
export async function openMac({ skip }, options) {
  const shell = await openShell(options);
  const { sandbox } = shell;
  try {
    sandbox.env.TMPDIR = execFileSync(`${import.meta.dirname}/set-up.sh`, [sandbox.root], { encoding: "utf8" }).trim();
  } catch (error) {
    if (error.status === NO_COMPILER) skip("cc is not installed");
    throw error;
  }
  delete sandbox.env.XDG_RUNTIME_DIR;
  sandbox.env.MAC = sandbox.path("mac");
  return {
    shell,
    sandbox,
    script: (code) => script(shell, `ulimit -n 256\n${code}`),
    switchOn: (condition) => writeFileSync(sandbox.path("mac", condition), ""),
    switchOff: (condition) => rmSync(sandbox.path("mac", condition)),
    psLog: () => readFileSync(sandbox.path("mac/ps.log"), "utf8").split("\n").slice(0, -1),
  };
}

/** For a script: `by_client WORD` asks as a shell with no coprocess does. Its stdin is sent if $input is "data". */
export const CLIENT_SHELL = `cc_close
  by_client() {
    { printf '%s\\0' version=1 op=ask name=ask shell=sh "cwd=$PWD" pid=$$ owner=$$ "stdin=\${input:-none}" "word=$1" environment "HOME=$HOME" "PATH=$PATH" "ANTHROPIC_API_KEY=$ANTHROPIC_API_KEY" "CC_TEST_SANDBOX=$CC_TEST_SANDBOX" "API_REQUEST_LOG=$API_REQUEST_LOG" |
      node "${REPO}/dist/client.cjs" shell "\${TMPDIR}cc-shell.$$.r1" resident 3<&0 <&7; } 7<&0
  }`;
