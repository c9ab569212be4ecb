import { Failure, STATUS } from "../../system/failure.ts";
import { AwakeTimer, onAbort } from "../../system/waiting.ts";

/** Runs `work` with a signal that follows `parent` and also aborts after --timeout, not counting system sleep. */
export async function withDeadline<T>(
  parent: AbortSignal,
  seconds: number | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (seconds === undefined) return work(parent);
  const deadline = new AbortController();
  const forget = onAbort(parent, () => deadline.abort(parent.reason));
  const timer = new AwakeTimer(seconds * 1000, () =>
    deadline.abort(new Failure(`timed out after ${seconds} s; a larger --timeout allows more`, STATUS.timedOut)),
  );
  try {
    return await work(deadline.signal);
  } catch (error) {
    // A stream that is aborted throws an error of its own.
    throw deadline.signal.aborted ? deadline.signal.reason : error;
  } finally {
    forget();
    timer.cancel();
  }
}
