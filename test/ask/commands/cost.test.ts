import { expect, test } from "vitest";
import { waitUntil } from "../../support/sandbox.mjs";
import { bashTool, gateIn, jsonLines, price } from "../../support/scene.ts";
import { CLAUDE, openShell } from "../../support/shell.ts";

/** Each answer cost that many replies, and /cost agrees. */
function expectCosts(answers, total, replies) {
  const costs = replies.map(price);
  const sum = replies.reduce((a, b) => a + b);
  expect(answers.map((answer) => answer.cost_usd)).toEqual(costs);
  expect(total.turns.map((turn) => turn.cost_usd)).toEqual(costs);
  expect(total).toMatchObject({ cost_usd: price(sum), usage: { input_tokens: sum * 1000 } });
}

// In a real shell, whose helper can be killed.
async function expectCostsAcrossRestarts({ sandbox }) {
  const { stdout } = await sandbox.runScript(`
    ask --json one
    ask --json '${bashTool("true")}'
    cd ..; ask --json three
    ask --json four
    kill -KILL "$(tail -n 1 starts.tsv | cut -f 1)"; ask --json five
    kill -KILL "$CC_PID"; while ps -o stat= -p "$CC_PID" | grep -qv Z; do sleep 0.03; done
    ask --json six
    ask --json /cost`);
  const answers = jsonLines(stdout);
  expectCosts(answers.slice(0, -1), answers.at(-1), [1, 2, 1, 1, 1, 1]);
}

async function expectDearerAfterCheaper(shell) {
  const answers = [await shell.json("one"), await shell.json(bashTool("true")), await shell.json("three")];
  expectCosts(answers, await shell.json("/cost"), [1, 2, 1]);
}

test("--json describes one question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  const { stdout, reply } = await shell.ask("--json", "two");
  expect(reply).toBe("echo: two");
  const [answer] = jsonLines(stdout);
  expect(answer).toMatchObject({ text: "echo: two", is_error: false, usage: { output_tokens: 100 } });
  expect(await shell.answer("/status")).toContain(`id ${answer.conversation_id}`);
  expect(answer.model).toMatch(/^claude-sonnet/);
  expect(String(answer.duration_ms)).toMatch(/^\d+$/);
});

test("--json reports a failure as an object too", async () => {
  const shell = await openShell();
  const { status, stdout } = await shell.ask("--json", "%status 400");
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ is_error: true, cost_usd: 0 });
});

test(
  "each question has its own cost, and the total is true across restarts and kills",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await expectCostsAcrossRestarts(shell);
  },
);

test("so it is on the cold engine, where a dearer question follows a cheaper one", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.variables.CC_SHELL_ENGINE = "cold";
  await expectDearerAfterCheaper(shell);
});

test("so it is without streaming input", async () => {
  await expectDearerAfterCheaper(await openShell({ env: { MOCK_FAULTS: "no-stream-input" } }));
});

test("a failed first question after a resume is not charged the earlier turns", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const first = await shell.json("one");
  shell.cd("..");
  expectCosts(
    [first, await shell.json("%status 400"), await shell.json("three")],
    await shell.json("/cost"),
    [1, 0, 1],
  );
});

test("nor is an interrupted one, or the one after it", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  await shell.answer("one");
  await shell.answer("two");
  shell.cd("..");
  const held = shell.start("--stream", gate.pause);
  // Only text on stdout shows that claude has read the start of the reply, which holds the token counts.
  await waitUntil(() => held.seen.stdout.includes("before"));
  held.interrupt();
  await held.finished;
  await shell.answer("four");
  const total = await shell.json("/cost");
  expect(total.turns[3].cost_usd).toBe(price(1));
  // Newer releases charge for a reply that was cut short.
  expect(total.cost_usd).toBe(price(CLAUDE === "2.1.281" ? 3 : 4));
});

test("/cost prints a row for each turn and the total, and /new starts from zero", async () => {
  const shell = await openShell();
  await shell.answer("one");
  await shell.answer("two");
  const rows = (await shell.answer("/cost")).split("\n");
  expect(rows[0]).toContain("$0.0060 in 2 turns");
  expect(rows[4]).toMatch(/^2 +\$0\.0030 +1000 +100/);
  expect(rows[5]).toMatch(/^Total +\$0\.0060 +2000 +200/);
  await shell.answer("/new");
  expect(await shell.json("/cost")).toMatchObject({ cost_usd: 0, turns: [] });
});
