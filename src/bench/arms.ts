import { randomUUID } from "node:crypto";
import { failureOf } from "../ask/question/advice.ts";
import type { Engine } from "../claude/engines/engine.ts";
import { plainEngine } from "../claude/engines/plain.ts";
import { streamEngine } from "../claude/engines/stream.ts";
import type { Launch } from "../claude/launch.ts";
import { Session } from "../claude/session.ts";
import { claudeHome, gatherTranscript } from "../claude/transcript.ts";
import type { TurnListener, TurnResult } from "../claude/turn.ts";
import { UNHEARD } from "../conversation/side-worker.ts";
import { Failure } from "../system/failure.ts";
import { unlessAborted } from "../system/waiting.ts";

export interface Timed extends TurnResult {
  ms: number;
}

/** One way to hold a conversation. A question that fails throws. */
export interface Arm {
  readonly conversationId: string;
  ask(question: string, signal: AbortSignal): Promise<Timed>;
  close(): Promise<void>;
}

const LISTENER: TurnListener = {
  ...UNHEARD,
  retry: ({ cause }) => console.error(`Retrying, which counts in the time: ${cause}`),
};

/** One claude for all questions. The first pays for its start. */
export function warmArm(launch: Launch): Arm {
  const conversationId = randomUUID();
  let session: Session | undefined;
  return {
    conversationId,
    ask: (question, signal) =>
      timed(signal, async () => {
        session ??= new Session(streamEngine, beginning(launch, conversationId));
        await session.started(signal);
        return turn(session, question, signal);
      }),
    close: async () => session?.stop(),
  };
}

/** One `claude -p --resume` for each question, timed until it exits, as a shell would wait for it. */
export function coldArm(launch: Launch): Arm {
  const conversationId = randomUUID();
  let session: Session | undefined;
  return {
    conversationId,
    async ask(question, signal) {
      const transcript = gatherTranscript(claudeHome(launch.env), conversationId, launch.cwd);
      if (session && !transcript) throw new Failure("claude saved no transcript, so there is nothing to resume");
      let engine: Engine | undefined;
      const current = (session = new Session(
        (setup) => (engine = plainEngine(setup)),
        transcript ? launch : beginning(launch, conversationId),
        transcript ? { transcript } : undefined,
      ));
      return timed(signal, async () => {
        const result = await turn(current, question, signal);
        await engine?.process?.ended;
        return result;
      });
    },
    close: async () => session?.stop(),
  };
}

/** With an id that we chose, the transcript can be found even if claude never answers. */
function beginning(launch: Launch, conversationId: string): Launch {
  return { ...launch, extraArgs: [...launch.extraArgs, `--session-id=${conversationId}`] };
}

function turn(session: Session, text: string, signal: AbortSignal): Promise<TurnResult> {
  return session.ask({ text, literal: false, attachments: [] }, LISTENER, signal);
}

async function timed(signal: AbortSignal, ask: () => Promise<TurnResult>): Promise<Timed> {
  signal.throwIfAborted();
  const began = performance.now();
  const result = await unlessAborted(ask(), signal);
  if (!result.problem) return { ...result, ms: performance.now() - began };
  throw failureOf(result.problem, result, false);
}
