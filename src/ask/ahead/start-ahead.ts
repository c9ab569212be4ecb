import { join } from "node:path";
import type { Conversation } from "../../conversation/conversation.ts";
import type { Forecast } from "../../conversation/supply/supply.ts";
import type { Environment } from "../../protocol/environment.ts";
import type { Request } from "../../protocol/request.ts";
import { placesDirectory, stateDirectory } from "../../settings/paths.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { TIMERS } from "../../system/timers.ts";
import { inRootIfPossible } from "../call/lean.ts";
import { routeFor, settingsFor } from "../call/route.ts";
import { parseInvocation } from "../options/parse.ts";
import { latestFor } from "../session/latest.ts";
import type { ShellSession } from "../session/shell-session.ts";
import { type NextQuestion, nextQuestions } from "./next-questions.ts";

/** An answer counts as recent for this long, or for the idle time if that is shorter. */
export const LATELY_MS = 15 * 60_000;

/** For a shell that rests at its prompt. */
export async function startForRest(session: ShellSession, request: Request, signal: AbortSignal): Promise<void> {
  const { answeredAt = 0, lastChat } = session;
  const idleMs = (await settingsFor(session, request)).idle_minutes * 60_000;
  const recentUntil = answeredAt + Math.min(idleMs || Infinity, LATELY_MS);
  if (recentUntil > Date.now()) tellOtherShells(recentUntil, request.env);
  const guessMs = Math.min(recentUntil, answeredAt + TIMERS.guessKept) - Date.now();
  const forecasts: Forecast[] = [];
  for (const question of nextQuestions({ askedLately: guessMs > 0, lastChat })) {
    const { forecast } = await forecastFor(session, request, question);
    if (forecast) forecasts.push(question.likely ? forecast : { ...forecast, idleMs: guessMs });
  }
  if (!signal.aborted) await session.supply.arrange(forecasts, signal);
}

/** For a question that is being typed. The request's words are its options so far. */
export async function startForTyping(session: ShellSession, request: Request, signal: AbortSignal): Promise<void> {
  for (const question of nextQuestions({ typed: parseInvocation(request.args).options, askedLately: false })) {
    const { forecast, conversation } = await forecastFor(session, request, question);
    if (!forecast) return;
    // A name may be mistyped, and a whole start would run hooks for it, or end another shell's claude.
    const isHarmless = forecast.resume ? conversation?.isFreeToResume : !forecast.launch.runsCommands;
    if (question.options.chat !== undefined && !isHarmless) forecast.whole = false;
    if (forecast.whole && forecast.resume) await conversation?.resumeAhead(forecast, signal);
    else await session.supply.startAhead(forecast, signal);
  }
}

/** There is no forecast for a question that has its claude already. */
async function forecastFor(
  session: ShellSession,
  request: Request,
  { options, isFirst, likely, whole }: NextQuestion,
): Promise<{ forecast?: Forecast; conversation?: Conversation }> {
  const route = await routeFor(session, request, options);
  // A grant that was an argument could not be taken back, so it is left for the question to make.
  const launch = { ...inRootIfPossible(route.launch), granted: undefined };
  const conversation = options.continue ? await latestHere(session, launch.cwd, request.env) : route.conversation;
  const needsNew = isFirst || (launch.side && !session.side.isWarmFor(launch));
  const need = needsNew ? { launch } : conversation?.needFor(launch, route.prompts);
  const keeping = { directory: placesDirectory(request.env), idleMs: route.idleMs, likely, whole };
  return { forecast: need && { ...need, ...keeping }, conversation };
}

async function latestHere(session: ShellSession, cwd: string, env: Environment): Promise<Conversation | undefined> {
  const [latest] = (await latestFor(session, cwd, env)) ?? [];
  return latest?.store && session.open(latest.store.directory, latest.record?.name);
}

/** A new tab reads this time, in seconds, to decide whether its helper is worth waking. */
function tellOtherShells(recentUntil: number, env: Environment): void {
  const path = join(stateDirectory(env), "asking-until");
  const seconds = Math.ceil(recentUntil / 1000);
  if (!(Number(readIfPresent(path)) >= seconds)) writeAtomically(path, `${seconds}\n`);
}
