// Where a transcript must end so that a question is no longer in it. The point is null when nothing was said before
// the question, and undefined when the transcript does not have it.
import { isQuestion, textOf } from "./dialogue.ts";
import { chainTo, entriesOf, type Entry } from "./entries.ts";

/** An interrupted question before it stays, though claude has merged the two. */
export function pointBefore(transcript: string, questionUuid: string): string | null | undefined {
  const chain = chainTo(entriesOf(transcript), questionUuid, false);
  return chain.length === 0 ? undefined : endOf(chain.slice(0, -1));
}

/** For a question that the API rejected. One that it had rejected just before may be the cause, and goes too. */
export function pointBeforeRejected(transcript: string, questionUuid: string): string | null | undefined {
  const chain = chainTo(entriesOf(transcript), questionUuid, false);
  if (!chain.pop()) return undefined;
  for (;;) {
    const [question, error] = chain.filter(({ message, isMeta }) => message && !isMeta).slice(-2);
    if (!question || !error?.isApiErrorMessage || !asksSomething(question)) return endOf(chain);
    chain.length = chain.indexOf(question);
  }
}

function endOf(chain: Entry[]): string | null {
  if (!chain.some((entry) => entry.isCompactSummary || asksSomething(entry))) return null;
  const last = chain.findLast(({ message, isMeta }) => message && !isMeta && message.model !== "<synthetic>");
  // claude puts the messages that compaction kept right after the summary, so the point must lie beyond that.
  return (last?.isCompactSummary ? chain.at(-1) : last)?.uuid ?? null;
}

function asksSomething(entry: Entry): boolean {
  return entry.type === "user" && isQuestion(textOf(entry));
}
