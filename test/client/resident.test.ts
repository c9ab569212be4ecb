import { expect, test } from "vitest";
import { script } from "../support/lifecycle.ts";
import { REPO } from "../support/sandbox.mjs";
import { openShell } from "../support/shell.ts";

// All that a shell with no coprocess needs: it prints a request, and runs the client on it.
const CLIENT_SHELL = `cc_close
  directory=$XDG_RUNTIME_DIR/cc-shell.$$.r1
  by_client() {
    { printf '%s\\0' version=1 "op=\${OP:-ask}" "hints=$HINTS" name=ask shell=sh "cwd=$PWD" pid=$$ owner=$$ "word=$1" environment "HOME=$HOME" "PATH=$PATH" "ANTHROPIC_API_KEY=$ANTHROPIC_API_KEY" "CC_TEST_SANDBOX=$CC_TEST_SANDBOX"; } |
      node "${REPO}/dist/client.cjs" shell "$directory" resident 3<&0 </dev/null
  }`;

test("the client starts a helper that keeps one claude warm, and ends with the shell", async () => {
  const shell = await openShell();
  const { lines } = await script(
    shell,
    `${CLIENT_SHELL}; by_client one; (by_client %history); tr '\\0' '\\n' <"$directory/frames.$$" | head -n 2`,
  );
  expect(lines).toEqual(["echo: one", '["one","%history"]', "r", '["one","%history"]']);
  expect(shell.sandbox.claudeStarts()).toHaveLength(1);
});

test("clients that start at the same moment share one helper", async () => {
  const shell = await openShell();
  const { lines } = await script(
    shell,
    `${CLIENT_SHELL}; for question in a b c; do by_client $question >$question & done; wait; by_client %history`,
  );
  expect(JSON.parse(lines[0]).sort()).toEqual(["%history", "a", "b", "c"]);
  expect(shell.sandbox.claudeStarts()).toHaveLength(1);
});

test("a resident helper that was killed is replaced, and the conversation goes on", async () => {
  const { lines } = await script(
    await openShell(),
    `${CLIENT_SHELL}; by_client one; helper=$(cat "$directory/pid"); kill -KILL $helper; await_exit $helper; by_client %history`,
  );
  expect(lines).toEqual(["echo: one", '["one","%history"]']);
});

test("a hint that was overtaken by a later one is dropped", async () => {
  const shell = await openShell();
  const { lines } = await script(
    shell,
    `${CLIENT_SHELL}; mkdir earlier later; by_client /status >/dev/null
    (cd later; OP=settle HINTS=2 by_client ""); (cd earlier; OP=prewarm HINTS=1 by_client "")
    until [ -s "${shell.sandbox.path("starts.tsv")}" ]; do sleep 0.02; done; head -n 1 "${shell.sandbox.path("starts.tsv")}" | cut -f 2`,
  );
  expect(lines).toEqual([expect.stringMatching(/later$/)]);
});
