import { claudeHome, transcriptParts } from "../../claude/transcript.ts";
import { goOnWithCopy, isOpenInClaude } from "../../conversation/other-claudes.ts";
import type { Store } from "../../conversation/store.ts";
import type { Outcome } from "../../protocol/request.ts";
import { clip } from "../../render/ansi.ts";
import { ageOf } from "../../render/prose.ts";
import { usageError } from "../../system/failure.ts";
import { unlessAborted } from "../../system/waiting.ts";
import type { Call } from "../call/call.ts";
import { realDirectoryOf } from "../call/choices.ts";
import { directoryOf } from "../call/route.ts";
import { latestFor } from "../session/latest.ts";
import { pickChat } from "./picker.ts";
import { confirm, waitingOn } from "./show.ts";

export async function resume(call: Call, given: string): Promise<Outcome> {
  const { session, request } = call;
  const wanted = given || (await pickChat(call));
  if (typeof wanted !== "string") return wanted;
  const catalog = session.catalog(request.env);
  const found = await catalog.find(wanted, claudeHome(request.env));
  const store = typeof found === "string" ? catalog.adopt(found, realDirectoryOf(request)) : found;
  const { id = "", name, home } = store.record;
  if (!store.transcript(request.env))
    throw usageError(`the transcript of ${wanted} is gone; /chats lists those that are left`);
  if (
    home &&
    !name &&
    transcriptParts(claudeHome(request.env), id).length === 0 &&
    transcriptParts(home, id).length > 0
  )
    throw usageError(`${wanted} is a conversation of the claude in ${home}; set CLAUDE_CONFIG_DIR as it was then`);
  await switchTo(call, store);
  const { id: current } = store.record;
  return confirm(
    call,
    { conversation_id: current, name: name ?? null },
    `this shell now goes on with ${name ?? current}`,
  );
}

/** For --continue. */
export async function continueHere(call: Call): Promise<void> {
  const { session, request, screen } = call;
  const { cwd } = directoryOf(request);
  const catalog = session.catalog(request.env);
  const [latest, digest] = (await latestFor(session, cwd, request.env)) ?? [];
  if (!latest || !digest)
    throw usageError("there is no conversation to continue in this directory; /resume picks from all of them");
  const store = latest.store ?? catalog.adopt(latest.id, cwd);
  if (store.directory === session.conversation(request.env).store.directory) {
    if (!session.recent.strayedInto) return;
    session.recent.strayedInto = undefined;
    return void screen.notice("there is no other conversation here, so this one goes on");
  }
  await switchTo(call, store);
  screen.notice(`going on from ${ageOf(latest.updated)}: ${clip(store.record.name ?? digest.title, 44)}`);
}

async function switchTo(call: Call, store: Store): Promise<void> {
  const { session, request, screen, signal } = call;
  const { directory, record } = store;
  if (isOpenInClaude(store, request.env)) {
    const where = { env: request.env, cwd: realDirectoryOf(request) };
    const conversation = session.open(directory, record.name);
    const copied = conversation.withoutClaude(signal, waitingOn(call), () => goOnWithCopy(store, where));
    screen.notice(await unlessAborted(copied, signal));
  }
  await unlessAborted(session.switchTo(request.env, { directory, name: record.name }), signal);
}
