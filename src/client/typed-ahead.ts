import { RawTerminal } from "./raw-terminal.ts";

/** An Enter that was pressed during the wait would otherwise run a command that the user has not seen. */
export function discardTypedAhead(): void {
  new RawTerminal().close();
}
