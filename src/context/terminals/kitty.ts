import * as z from "zod/mini";
import { Failure } from "../../system/failure.ts";
import { parseJson } from "../../system/lines.ts";
import type { Read } from "./terminal.ts";

const advice = "set allow_remote_control socket-only and listen_on in kitty.conf, and restart kitty";
const window = z.object({ id: z.number(), pid: z.nullish(z.number()) });
const listing = z.array(z.object({ tabs: z.array(z.object({ windows: z.array(window) })) }));

export const read: Read = async ({ shell, variables, run }) => {
  // With no socket, `kitty @` talks through the tty, where it would take the user's keys.
  if (!variables.KITTY_LISTEN_ON) throw new Failure(`kitty is not listening; ${advice}`);
  const remote = (...args: string[]): Promise<string> =>
    run("kitty", ["@", "--to", variables.KITTY_LISTEN_ON!, ...args], { advice });
  const ours = listing
    .safeParse(parseJson(await remote("ls")))
    .data?.flatMap(({ tabs }) => tabs.flatMap(({ windows }) => windows))
    .find(({ pid }) => pid && shell.lineage.includes(pid));
  if (!ours) throw new Failure("no window of kitty has this shell");
  return { text: await remote("get-text", "--match", `id:${ours.id}`, "--extent", "all") };
};
