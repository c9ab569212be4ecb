import { expect, test } from "vitest";
import { plantTraps, script } from "../support/lifecycle.ts";
import { openShell } from "../support/shell.ts";

// A subshell cannot start a helper, so after this its questions are answered by the client itself.
const LOSE_HELPER = 'exec </dev/null; ask one; kill -KILL "$CC_PID"; await_exit "$CC_PID"';

test("subshells that find no helper at the same time do not fork the conversation", async () => {
  const { lines } = await script(
    await openShell(),
    `${LOSE_HELPER}
    for question in a b c; do ask $question >$question & done; wait
    cat a b c; ask %history`,
  );
  expect(lines.slice(1, 4)).toEqual(["echo: a", "echo: b", "echo: c"]);
  expect(JSON.parse(lines[4]).sort()).toEqual(["%history", "a", "b", "c", "one"]);
});

test("without a helper piped text stays data, and an untrusted project stays unloaded", async () => {
  const shell = await openShell();
  const expectUntouched = plantTraps(shell);
  const { lines } = await script(
    shell,
    `${LOSE_HELPER}; (echo "see @secret" | ask); (echo /clear | ask); (ask %history)`,
  );
  expect(lines.at(-1)).toMatch(/^\["one",.*@secret.*\/clear/);
  expectUntouched();
});

test("without a helper statuses and slash commands are as usual", async () => {
  const { lines } = await script(
    await openShell(),
    `${LOSE_HELPER}
    (ask %status 400); echo $?
    (ask --no-such-option); echo $?
    (ask --timeout 0.5 %hang); echo $?
    (ask /status) | grep -o '[0-9]* turn'
    (ask /new)
    ask %history`,
  );
  expect(lines).toEqual(["echo: one", "1", "2", "124", "1 turn", '["%history"]']);
});
