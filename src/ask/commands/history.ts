import { rmSync } from "node:fs";
import { utterancesOf } from "../../claude/dialogue.ts";
import { environmentFor, findClaude } from "../../claude/launch.ts";
import { withoutAttachments } from "../../claude/message.ts";
import { claudeHome, removeTranscript } from "../../claude/transcript.ts";
import { lend } from "../../conversation/full-screen.ts";
import { goOnWithCopy, isOpenInClaude } from "../../conversation/other-claudes.ts";
import { removeInputsOf } from "../../conversation/input-folders.ts";
import { SearchIndex } from "../../conversation/search-index.ts";
import type { Store } from "../../conversation/store.ts";
import type { Outcome } from "../../protocol/request.ts";
import { clip } from "../../render/ansi.ts";
import { counted } from "../../render/prose.ts";
import { harmless } from "../../render/sanitize.ts";
import { stateDirectory } from "../../settings/paths.ts";
import { Failure, usageError } from "../../system/failure.ts";
import { unlessAborted } from "../../system/waiting.ts";
import { withNotesRevoked } from "../briefing/full-screen.ts";
import type { Call } from "../call/call.ts";
import { routeFor } from "../call/route.ts";
import { tellWhatIsSkipped } from "../call/skipped.ts";
import { agrees, confirm, show, waitingOn } from "./show.ts";

export async function newConversation(call: Call): Promise<Outcome> {
  const { session, request, options, signal } = call;
  const chat = options.chat === undefined ? undefined : session.conversation(request.env, options.chat);
  const done = chat?.withoutClaude(signal, waitingOn(call), () => {
    chat.store.setAside();
    chat.failedQuestion = undefined;
    chat.store.update({ effort: undefined, settings: undefined });
  });
  await unlessAborted(done ?? session.switchTo(request.env, undefined), signal);
  if (request.display.stderrIsTerminal) return confirm(call, { conversation_id: null }, "started a new conversation");
  return show(call, { conversation_id: null }, "");
}

export async function rename(call: Call, name: string): Promise<Outcome> {
  const { session, request, options, signal } = call;
  const catalog = session.catalog(request.env);
  const conversation = session.conversation(request.env, options.chat);
  const isTheShells = conversation.store.directory === session.state.conversation?.directory;
  // A bad name is no reason to stop claude.
  catalog.directoryOf(name);
  const moved = conversation.withoutClaude(signal, waitingOn(call), () =>
    catalog.rename(conversation.store, name, signal),
  );
  const store = await unlessAborted(moved, signal);
  store.keepCopy(request.env);
  if (isTheShells) await session.switchTo(request.env, { directory: store.directory, name });
  return confirm(call, { conversation_id: store.record.id ?? null, name }, `this conversation is now the chat ${name}`);
}

export async function remove(call: Call, wanted: string): Promise<Outcome> {
  const { session, request, signal } = call;
  const { env } = request;
  const store = await session.catalog(env).find(wanted, claudeHome(env));
  if (typeof store === "string")
    throw usageError(`${wanted} is a conversation of claude's own, so it is not ours to delete`);
  const { id = "", name, home = claudeHome(env), adopted: isAdopted } = store.record;
  const label = name === undefined ? `conversation ${id.slice(0, 8)}` : `the chat ${name}`;
  if (!isAdopted && isOpenInClaude(store, env)) throw usageError(`${label} is open in claude; leave it there first`);
  if (!(await mayDelete(call, label, store))) throw new Failure("nothing was deleted");

  const removed = session.open(store.directory, name).withoutClaude(signal, waitingOn(call), () => {
    if (store.record.id !== id) throw new Failure(`${label} has changed meanwhile, so nothing was deleted`);
    for (const one of isAdopted ? [] : new Set([home, claudeHome(env)])) removeTranscript(one, id);
    removeInputsOf(store);
    rmSync(store.directory, { recursive: true, force: true });
    new SearchIndex(stateDirectory(env)).forget(id);
  });
  await unlessAborted(removed, signal);
  if (store.directory === session.state.conversation?.directory) await session.switchTo(env, undefined);
  if (name !== undefined && session.lastChat === name) session.lastChat = undefined;
  const left = isAdopted ? "; it was begun in claude, which keeps its own transcript" : "";
  return confirm(call, { conversation_id: id, name: name ?? null }, `deleted ${label}${left}`);
}

function mayDelete(call: Call, label: string, store: Store): Promise<boolean> {
  const [first] = utterancesOf(store.transcript(call.request.env));
  const summary = clip(`${counted(store.answeredTurns(), "turn")}: ${withoutAttachments(first?.text ?? "")}`, 78);
  return agrees(call, "/delete", `${summary}\nDelete ${harmless(label)} for good?`);
}

export async function open(call: Call): Promise<Outcome> {
  const { session, request, options, asker, signal } = call;
  if (request.stdin !== "terminal" || !request.display.stdoutIsTerminal)
    throw usageError("/open needs a terminal on stdin and stdout");
  const runProgram = asker.runProgram?.bind(asker);
  if (!runProgram) return { status: 0, needs: "program" };
  const route = await routeFor(session, { ...request, oneOff: false }, options);
  const { conversation, prompts } = route;
  const launch = { ...route.launch, fullScreen: true };
  if (!conversation) throw new Failure("a side question has no conversation to open");
  if (conversation.store.record.briefed) launch.settings = withNotesRevoked(launch.settings);
  const file = findClaude(launch);
  tellWhatIsSkipped(call, route);
  const opened = conversation.withoutClaude(signal, waitingOn(call), () => {
    if (isOpenInClaude(conversation.store, launch.env)) call.screen.notice(goOnWithCopy(conversation.store, launch));
    call.screen.yield();
    return lend(
      conversation,
      launch,
      prompts,
      async (args) => (await runProgram({ file, args, cwd: launch.cwd, env: environmentFor(launch) })).status,
    );
  });
  return { status: await unlessAborted(opened, signal) };
}
