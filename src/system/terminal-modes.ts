import { closeSync } from "node:fs";
import { isatty } from "node:tty";

/**
 * At exit Node gives an open terminal the modes that it found at start, though a pager, a password prompt or the shell
 * may have changed them since. It passes over a closed one. https://github.com/nodejs/node/issues/35536
 */
export function leaveTerminalModesAtExit(): void {
  const closeTerminal = (): void => {
    for (const fd of [0, 1, 2].filter(isatty)) closeSync(fd);
  };
  process.on("exit", closeTerminal);
  // Node reports a crash after the exit event, and needs stderr for that.
  process.on("uncaughtExceptionMonitor", () => process.off("exit", closeTerminal));
}
