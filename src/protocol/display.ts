/** Where an asker's output goes. */
export interface Display {
  stdoutIsTerminal: boolean;
  stderrIsTerminal: boolean;
  columns: number;
  /** Known only to the client. */
  rows?: number;
  color: boolean;
  /** TERM=dumb: a line cannot be redrawn. */
  dumb: boolean;
}

export function displayOf(
  terminal: Pick<Display, "stdoutIsTerminal" | "stderrIsTerminal" | "columns">,
  variables: Record<string, string | undefined>,
): Display {
  const dumb = variables.TERM === "dumb";
  return {
    ...terminal,
    columns: terminal.columns > 0 ? terminal.columns : 80,
    dumb,
    color: !dumb && !variables.NO_COLOR,
  };
}
