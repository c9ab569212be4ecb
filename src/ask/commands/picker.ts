import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Asker, Outcome } from "../../protocol/request.ts";
import { harmless } from "../../render/sanitize.ts";
import { Failure, usageError } from "../../system/failure.ts";
import { findProgram } from "../../system/find-program.ts";
import { inForegroundNow } from "../../system/foreground.ts";
import type { Call } from "../call/call.ts";
import { type Chat, findChats, LINES_SHOWN, rowsFor } from "./chats.ts";

const FZF_FAILED = 2;
const PREVIEW_CHARACTERS = 20_000;

/** The name or id that the user picks, or the outcome that asks for the terminal first. */
export async function pickChat(call: Call): Promise<string | Outcome> {
  const { request, asker, signal } = call;
  const { stdoutIsTerminal, dumb } = request.display;
  const usable = request.stdin === "terminal" && stdoutIsTerminal && !dumb && (await inForegroundNow(asker));
  const fzf = usable ? findProgram("fzf", request.env.variables.PATH) : undefined;
  const runProgram = asker.runProgram?.bind(asker);
  if (fzf && !runProgram) return { status: 0, needs: "program" };

  const { found } = await findChats(call, []);
  if (found.length === 0) throw usageError("there are no conversations yet");
  call.screen.yield();
  const picked =
    (fzf && runProgram ? await inFzf(call, found, fzf, runProgram) : undefined) ?? (await byNumber(call, found));
  signal.throwIfAborted();
  if (!picked) throw new Failure("nothing was picked, so this shell keeps its conversation");
  return picked;
}

/** Undefined if fzf could not run. The previews are files named by number, so no text comes near its shell. */
async function inFzf(
  call: Call,
  chats: Chat[],
  file: string,
  runProgram: NonNullable<Asker["runProgram"]>,
): Promise<string | undefined> {
  const { session, request } = call;
  const cwd = mkdtempSync(join(session.setup.directory ?? tmpdir(), "previews."));
  try {
    for (const [index, { digest }] of chats.entries())
      writeFileSync(join(cwd, String(index)), harmless(digest.said.join("\n\n").slice(0, PREVIEW_CHARACTERS)));
    const rows = rowsFor(call, chats, request.display.columns - 3);
    const args = ["--delimiter=\t", "--with-nth=2..", "--no-multi", "--tiebreak=index", "--layout=reverse"];
    const { status, output } = await runProgram({
      file,
      args: [...args, "--prompt=Resume: ", "--preview=cat {1}", "--preview-window=down:60%:wrap"],
      cwd,
      env: { ...request.env.variables, SHELL: "/bin/sh" },
      input: rows.map((row, index) => `${index}\t${row}\n`).join(""),
      capture: true,
    });
    return status === FZF_FAILED ? undefined : (chats[Number(/^(\d+)\t/m.exec(output)?.[1])]?.id ?? "");
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

async function byNumber(call: Call, all: Chat[]): Promise<string> {
  const chats = all.slice(0, LINES_SHOWN);
  const rows = rowsFor(call, chats, call.request.display.columns - 3).map(
    (row, index) => `${String(index + 1).padStart(2)} ${row}`,
  );
  const text = `${rows.join("\n")}\nResume which? A number, a name or an id: `;
  const typed = (await call.asker.prompt?.({ text }, call.signal))?.trim();
  call.signal.throwIfAborted();
  if (typed === undefined) throw usageError("/resume needs NAME_OR_ID, or a terminal to pick on; /chats lists them");
  return chats[Number(typed) - 1]?.id ?? typed;
}
