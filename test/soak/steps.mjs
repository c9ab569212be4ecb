import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "../support/sandbox.mjs";
import { rewind, steer } from "./agent-steps.mjs";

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
  rest: { copies: 6, take: (run) => hint(run, "ahead") },
  type: { copies: 2, take: (run) => hint(run, `prewarm ${run.random.pick(["", "--once", "--lean", "--chat c"])}`) },
  askApart: { copies: 4, take: askApart },
  grant: { copies: 2, take: grant },
  steer: { take: (run) => whileIdle(run, () => steer(run)) },
  killClaudeWhileSteered: { take: (run) => whileIdle(run, () => steer(run, () => killClaude(run, "SIGKILL"))) },
  killHelperWhileSteered: { killsHelper: true, take: (run) => killHelper(run, (kill) => steer(run, kill)) },
  rewind: { take: (run) => rewind(run) },
  rewindAfterKilledClaude: { take: (run) => rewind(run, () => killClaude(run, "SIGKILL")) },
  rewindAfterKilledHelper: { killsHelper: true, take: (run) => killHelper(run, (kill) => rewind(run, kill)) },
  killUnasked: { take: killUnasked },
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

/** The soak's shell is a script, so it sends by hand what the hooks of an interactive one send. */
async function hint({ shell, random }, words) {
  await shell.run(
    `{ printf 'interactive=1\\0'; __cc_request ${words}; } >"$__cc_dir/hint0"; (trap "" PIPE; __cc_ring "hint 0")`,
  );
  // The next step meets the start at any stage.
  await sleep(random.below(150));
}

async function askApart({ shell, ledger, random }) {
  const { words, answer } = ledger.next();
  const command = random.pick(["ask --once", "ask --lean", "ask --chat c", "cc-shell ask"]);
  ledger.expect(await shell.run(`${command} ${words}`), 0, `${answer}\n`);
}

/** The tool sees the present variable and directory, and only for as long as it is allowed. */
async function grant({ shell, ledger, random }) {
  ledger.next();
  const kind = random.pick(["ask", "ask --once", "cc-shell ask"]);
  const call = `'%tool Bash {"command":"sh -c \\"printenv STAGE; pwd -P\\""}'`;
  const here = (await shell.run(`export STAGE=stage-${ledger.asked}; pwd -P`)).stdout.trim();
  ledger.expect(await shell.run(`${kind} --allow Bash ${call}`), 0, `tool ran: "stage-${ledger.asked}\\n${here}"\n`);
  ledger.expect(await shell.run(`${kind} ${call} | cut -c 1-11`), 0, "tool failed\n");
}

function killUnasked({ sandbox, random }) {
  const places = sandbox.path("home/.local/state/cc-shell/ahead");
  const ours = sandbox.processes();
  const pids = (existsSync(places) ? readdirSync(places) : []).map((name) => Number(name.split("-")[2]));
  const unasked = pids.filter((pid) => ours.includes(pid));
  if (unasked.length > 0) sendSignal(random.pick(unasked), "SIGKILL");
}

function sendSignal(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch (error) {
    // Its helper has just ended it.
    if (error.code !== "ESRCH") throw error;
  }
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
  const conversations = sandbox.path("home/.local/state/cc-shell/conversations");
  const [record] = readdirSync(conversations).map((name) => readFileSync(`${conversations}/${name}/record.json`));
  process.kill(JSON.parse(record).claude.pid, signal);
}
