import { Failure } from "../../system/failure.ts";
import { MOST_ROWS, type Read } from "./terminal.ts";

export const read: Read = async ({ shell, variables, run }) => {
  // Without it, tmux would turn to the default server, which may be another.
  if (!variables.TMUX) throw new Failure("TMUX is not exported in this shell");
  const panes = await run("tmux", ["list-panes", "-a", "-F", "#{pane_tty} #{pane_id}"]);
  const pane = panes
    .split("\n")
    .map((row) => row.split(" "))
    .find(([tty]) => tty === shell.tty)?.[1];
  if (!pane) throw new Failure("no pane of tmux has this shell");
  return { text: await run("tmux", ["-u", "capture-pane", "-p", "-J", "-S", `-${MOST_ROWS}`, "-t", pane]) };
};
