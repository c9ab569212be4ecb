// Reads from the asker, and says so when that takes long.
import { addAbortSignal } from "node:stream";
import { chunksOf } from "../../input/stream.ts";
import { TIMERS } from "../../system/timers.ts";
import type { Call } from "../call/call.ts";

/** So much within the wait is a large file on its way, of which --follow would skip nearly all. */
const FLOOD_BYTES = 10_000_000;

/**
 * Stdin, or a path such as <(command). Until it ends, the program that writes it may have a password prompt or a menu
 * on the terminal. So there a long wait is explained only when the user gives up on it.
 */
export async function* inputChunks(
  { asker, screen, signal, options }: Call,
  path?: string,
  followHint?: { isDue: boolean; wasGiven: boolean },
): AsyncGenerator<Buffer> {
  const waiting = `waiting for ${path ?? "stdin"} to end${path || options.each ? "" : "; -n leaves it unread"}`;
  let owed = false;
  try {
    yield* chunksOf(addAbortSignal(signal, asker.open(path)), () => {
      owed = screen.display.stderrIsTerminal;
      if (owed) asker.outlastInterrupt?.();
      else if (!followHint?.isDue) screen.notice(waiting);
    });
  } finally {
    if (owed && signal.aborted && !followHint?.wasGiven) screen.notice(`was still ${waiting}`);
  }
}

/** For a question that waits for the end, which `tail -f` never gives. The one line about that erases nothing. */
export async function* wholeStdin(call: Call): AsyncGenerator<Buffer> {
  const hint = { isDue: false, wasGiven: false };
  let bytesLately = 0;
  let timer: NodeJS.Timeout | undefined;
  const tell = (): void => {
    const isFlooding = bytesLately > FLOOD_BYTES;
    bytesLately = 0;
    if (isFlooding) return void timer?.refresh();
    hint.wasGiven = call.screen.notice("waiting for stdin to end; --follow asks about lines as they arrive");
  };
  try {
    for await (const chunk of inputChunks(call, undefined, hint)) {
      hint.isDue = true;
      bytesLately += chunk.length;
      timer ??= setTimeout(tell, TIMERS.stdinOpen);
      yield chunk;
    }
  } finally {
    clearTimeout(timer);
  }
}
