import { constants, openSync } from "node:fs";
import { ReadStream } from "node:tty";
import { readNow } from "../system/fifo-reader.ts";

/** An Enter that was pressed during the wait would otherwise run a command that the user has not seen. */
export function discardTypedAhead(): void {
  const terminal = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
  // In raw mode an unfinished line can be read too.
  const input = new ReadStream(terminal).setRawMode(true);
  while (readNow(terminal)?.length);
  input.setRawMode(false).destroy();
}
