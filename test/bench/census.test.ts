import { expect, test } from "vitest";
import { isClaude, isHelper, isStartedAhead } from "../../bench/census.mjs";

test.each([
  ["/tmp/s/bin/claude -p --verbose", "claude"],
  ["claude", "claude"],
  ["node /tmp/s/bin/claude -p", "claude"],
  ["/tmp/s/bin/claude -p --await-claim", "claude, ahead"],
  ["/tmp/s/bin/claude --await-initialize --resume file", "claude, ahead"],
  ["/usr/bin/node /home/claude/cc-shell/dist/helper.js /run/1 1", "helper"],
  ["bash /cc-shell/shell/waiter.sh /run/1 1 /usr/bin/node /cc-shell/dist/helper.js", ""],
  ["/bin/sh /cc-shell/shell/guard.sh 1", ""],
])("%s counts as: %s", (command, kinds) => {
  const found = [isHelper(command) && "helper", isClaude(command) && "claude", isStartedAhead(command) && "ahead"];
  expect(found.filter(Boolean).join(", ")).toBe(kinds);
});
