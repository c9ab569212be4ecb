import type { Outcome } from "../../protocol/request.ts";
import { paintPatch } from "../../render/patch.ts";
import { repositoryAround } from "../../settings/project.ts";
import { changedFiles } from "../../snapshots/changes.ts";
import { Journal } from "../../snapshots/journal.ts";
import { patchesOf } from "../../snapshots/patch.ts";
import { usageError } from "../../system/failure.ts";
import { unlessAborted } from "../../system/waiting.ts";
import type { Call } from "../call/call.ts";
import { realDirectoryOf } from "../call/choices.ts";
import { withDeadline } from "../call/deadline.ts";
import { limitsOf } from "./coverage.ts";
import { page } from "./pager.ts";
import { show, waitingOn } from "./show.ts";

/** A turn that was just interrupted closes its books in less. One that goes on is shown as far as it has come. */
const SETTLING_SECONDS = 2;

export async function diff(call: Call, scope: string): Promise<Outcome> {
  const { session, request, options, screen, signal } = call;
  const { env, display } = request;
  if (scope && scope !== "all")
    throw usageError(`/diff takes no word but all. To ask this as a question, write: ${request.name} -- /diff …`);
  const conversation = session.conversation(env, options.chat);
  const isWhole = await withDeadline(signal, SETTLING_SECONDS, (patience) =>
    unlessAborted(
      conversation.withFiles(env, patience, waitingOn(call), () => true),
      patience,
    ),
  ).catch(() => false);
  signal.throwIfAborted();
  screen.status();

  const directory = conversation.store.snapshots;
  const journal = new Journal(directory);
  const work = scope ? journal.whole : journal.latest;
  const cwd = realDirectoryOf(request);
  const isForReading = display.stdoutIsTerminal && !options.json;
  const here = repositoryAround(cwd, env) ?? cwd;
  const patches = await patchesOf({ directory, env }, work.changes, here, !isForReading);
  const [first, ...others] = patches;
  let outcome: Outcome = { status: 0 };
  if (options.json) show(call, { files: changedFiles(work.changes), patches, left_out: work.omissions }, "");
  else if (!isForReading) screen.write(first?.text ?? "");
  else {
    const text = patches.map(({ root, text }) => (root === here ? text : `diff in ${root}:\n${text}`)).join("");
    outcome = await page(call, paintPatch(text, display.color));
  }
  if (outcome.needs) return outcome;

  if (!first) screen.notice("there are no changes of claude's to show in this conversation");
  else if (!isForReading && first.root !== here) screen.notice(`the patch is for ${first.root}`);
  if (!isForReading && !options.json)
    for (const { root } of others) screen.notice(`claude also changed files in ${root}; /diff there gives their patch`);
  if (!isWhole) screen.notice("claude is still at work, so there may be more");
  if (first || work.questions.length > 0) for (const limit of limitsOf(call, work)) screen.notice(limit);
  return outcome;
}
