import * as z from "zod/mini";
import { Failure } from "../../system/failure.ts";
import { parseJson } from "../../system/lines.ts";
import { MOST_ROWS, type Read } from "./terminal.ts";

const listing = z.array(z.object({ pane_id: z.number(), tty_name: z.nullish(z.string()) }));

export const read: Read = async ({ shell, run }) => {
  const cli = (...args: string[]): Promise<string> =>
    run("wezterm", ["cli", "--no-auto-start", ...args], { advice: "it may be too old" });
  const panes = listing.safeParse(parseJson(await cli("list", "--format", "json"))).data;
  const ours = panes?.find(({ tty_name }) => tty_name === shell.tty);
  if (!ours) throw new Failure("no pane of WezTerm has this shell");
  const text = await cli("get-text", "--pane-id", String(ours.pane_id), "--start-line", `-${MOST_ROWS}`);
  return { text, wrapped: true };
};
