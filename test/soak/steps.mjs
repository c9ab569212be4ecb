import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "../support/sandbox.mjs";

export const DIRECTORIES = ["a", "b", "c d"];

// The ways to call ask, with @ for the call. Each prints the answer and has ask's status.
const FORMS = ["@", "(@)", 'said=$(@) && echo "$said"', "echo data | @"];

/** `copies` is how often a step is in the deck. */
export const STEPS = {
  ask: { copies: 10, take: (run) => ask(run, "@") },
  askInSubshell: { copies: 5, take: (run) => ask(run, run.random.pick(FORMS.slice(1))) },
  askForReply: { copies: 2, take: (run) => ask(run, '@ >/dev/null && echo "$REPLY"') },
  askTogether: { copies: 2, take: askTogether },
  cd: {
    copies: 2,
    take: ({ shell, random, sandbox }) => shell.run(`cd '${sandbox.path("work", random.pick(DIRECTORIES))}'`),
  },
  export: { take: ({ shell, ledger }) => shell.run(`export STAGE=${ledger.asked}`) },
  rejected: { take: rejected },
  retried: { take: retried },
  interrupt: { copies: 2, take: (run) => midAnswer(run, 130, () => run.shell.interrupt()) },
  interruptAnyTime: { take: interruptAnyTime },
  killClaudeIdle: { take: (run) => whileIdle(run, () => killClaude(run, "SIGKILL")) },
  killClaudeMidAnswer: {
    take: (run) => midAnswer(run, 1, () => killClaude(run, run.random.pick(["SIGKILL", "SIGTERM"]))),
  },
  killHelperIdle: { killsHelper: true, take: (run) => killHelper(run, (kill) => whileIdle(run, kill)) },
  killHelperMidAnswer: { killsHelper: true, take: (run) => killHelper(run, (kill) => midAnswer(run, 1, kill)) },
};

async function ask({ shell, ledger }, form) {
  const question = ledger.next();
  ledger.expectAnswer(question, await shell.run(form.replace("@", `ask ${question.words}`)));
}

async function askTogether({ shell, ledger, random, sandbox }) {
  const questions = Array.from({ length: 2 + random.below(4) }, () => ledger.next());
  const file = (index, suffix) => sandbox.path(`together-${index}.${suffix}`);
  const jobs = questions.map(({ words }, index) => {
    const call = random.pick(FORMS).replace("@", `ask ${words}`);
    return `{ ${call}; echo $? >${file(index, "status")}; } >${file(index, "out")} &`;
  });
  const outcome = await shell.run(`${jobs.join(" ")} wait`);
  questions.forEach((question, index) => {
    const [status, stdout] = ["status", "out"].map((suffix) => readFileSync(file(index, suffix), "utf8"));
    ledger.expectAnswer(question, { ...outcome, status: Number(status), stdout });
  });
}

async function rejected({ shell, ledger }) {
  ledger.expect(await shell.run(`ask ${ledger.next().tag} %status 400`), 1, "");
}

async function retried({ shell, ledger, random }) {
  const { tag } = ledger.next();
  const [directive, answer] = random.pick([
    ["%drop", "alpha beta gamma"],
    ["%status 529 1", "recovered"],
  ]);
  // The number makes it a first try.
  ledger.expectAnswer({ tag, answer }, await shell.run(`ask ${tag} ${directive} ${ledger.asked}`));
}

async function midAnswer({ shell, ledger, random, sandbox }, status, disturb) {
  const { tag } = ledger.next();
  const gate = sandbox.path(`gate-${ledger.asked}`);
  let ended = false;
  const running = shell.run(random.pick(FORMS).replace("@", `ask ${tag} %pause ${gate}`)).finally(() => (ended = true));
  const reached = waitUntil(() => ended || existsSync(`${gate}.waiting`), 60_000);
  const [outcome] = await Promise.all([running, reached.then(() => ended || disturb())]);
  writeFileSync(gate, "");
  ledger.expect(outcome, status, "");
}

/** The signal may come before the question is sent, at any point of the turn, or after it. */
async function interruptAnyTime({ shell, ledger, random, sandbox }) {
  const question = ledger.next();
  const [started, signalled] = ["started", "signalled"].map((name) => sandbox.path(`${name}-${ledger.asked}`));
  // The loop keeps the shell in this line until the signal has come.
  const running = shell.run(
    `: >${started}; ask ${question.words}; code=$?; until [[ -e ${signalled} ]]; do :; done; (exit $code)`,
  );
  const delayMs = random.below(30);
  const signal = waitUntil(() => existsSync(started), 60_000).then(async () => {
    await sleep(delayMs);
    shell.interrupt();
    writeFileSync(signalled, "");
  });
  const [outcome] = await Promise.all([running, signal]);
  if (outcome.status === 0) ledger.expectAnswer(question, outcome);
  else ledger.expect(outcome, 130, outcome.stdout && `${question.answer}\n`);
}

// After an answer, so that claude runs and has no turn left to wind up.
async function whileIdle(run, kill) {
  await ask(run, "@");
  await kill();
}

async function killHelper(run, when) {
  await ask(run, "@");
  const pid = await run.shell.helperPid();
  await when(() => process.kill(pid, "SIGKILL"));
}

function killClaude({ sandbox }, signal) {
  process.kill(sandbox.claudeStarts().at(-1).pid, signal);
}
