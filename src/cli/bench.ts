import { untrustedLaunch } from "../bench/launch.ts";
import { runPairs } from "../bench/pairs.ts";
import { describeResults, describeRun, describeSpending } from "../bench/report.ts";
import { modelOf } from "../claude/launch.ts";
import { exitAs } from "../client/drive.ts";
import { promptOnTerminal } from "../client/prompt.ts";
import { Failure, interruption, STATUS, usageError } from "../system/failure.ts";
import { dismissGuard } from "../system/guard.ts";
import { NEVER } from "../system/waiting.ts";

interface BenchOptions {
  yes: boolean;
  pairs: number;
  model: string | undefined;
}

/** Cold against warm, on the user's own account. */
export async function bench({ yes, pairs, model }: BenchOptions): Promise<void> {
  if (!Number.isSafeInteger(pairs) || pairs < 1) throw usageError("--pairs takes a whole number, 1 or more");
  const usual = await untrustedLaunch(process.env, process.cwd());
  const launch = { ...usual, model: model || usual.model };
  console.error(describeSpending(pairs, modelOf(launch)));
  if (!yes) await confirm();

  const stop = new AbortController();
  let stoppedBy: NodeJS.Signals | undefined;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      stoppedBy ??= signal;
      stop.abort(interruption());
    });
  }
  try {
    const results = await runPairs(launch, pairs, stop.signal, (name, pair, run) =>
      console.error(`Pair ${pair} of ${pairs}, ${name}: ${describeRun(run)}`),
    );
    console.log(describeResults(results));
  } finally {
    await dismissGuard();
    if (stoppedBy) exitAs({ status: STATUS.interrupted, stoppedBy });
  }
}

async function confirm(): Promise<void> {
  const answer = await promptOnTerminal({ text: "Go ahead? [y/N] ", choices: ["yes", "no"] }, NEVER);
  if (answer === undefined) throw usageError("there is no terminal to confirm this on; to go ahead, pass --yes");
  if (answer !== "yes") throw new Failure("nothing was sent");
}
