import { Failure, STATUS } from "../../system/failure.ts";
import { onAbort } from "../../system/waiting.ts";

/** Runs `work` with a signal that follows `parent` and also aborts after --timeout. */
export async function withDeadline<T>(
  parent: AbortSignal,
  seconds: number | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (seconds === undefined) return work(parent);
  const deadline = new AbortController();
  const forget = onAbort(parent, () => deadline.abort(parent.reason));
  const timer = setTimeout(
    () => deadline.abort(new Failure(`timed out after ${seconds} s; a larger --timeout allows more`, STATUS.timedOut)),
    seconds * 1000,
  );
  try {
    return await work(deadline.signal);
  } catch (error) {
    // A stream that is aborted throws an error of its own.
    throw deadline.signal.aborted ? deadline.signal.reason : error;
  } finally {
    forget();
    clearTimeout(timer);
  }
}
