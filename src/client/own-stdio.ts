import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import type { Display } from "../protocol/display.ts";
import type { Request } from "../protocol/request.ts";

export function stdioOfProcess(): Pick<Request, "stdin"> &
  Pick<Display, "stdoutIsTerminal" | "stderrIsTerminal" | "columns"> {
  const stdin = fstatSync(0);
  const stdoutIsTerminal = isatty(1);
  const stderrIsTerminal = isatty(2);
  return {
    stdin: isatty(0) ? "terminal" : stdin.isFIFO() || stdin.isSocket() || stdin.isFile() ? "data" : "none",
    stdoutIsTerminal,
    stderrIsTerminal,
    columns: stdoutIsTerminal ? process.stdout.columns : stderrIsTerminal ? process.stderr.columns : 0,
  };
}
