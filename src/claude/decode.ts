import { Failure } from "../system/failure.ts";
import { parseJson } from "../system/lines.ts";
import { AnswerReader } from "./answer-reader.ts";
import { answers, toEvent } from "./events.ts";
import { ProblemFinder } from "./problem.ts";

/** The answer in a stream of events. Takes no line beyond its result. */
export function decodeAnswer(lines: Iterable<string>): string {
  const ignore = (): void => {};
  const reader = new AnswerReader({ text: ignore, paragraph: ignore, startOver: ignore, tool: ignore });
  // We have not seen the question, and a command may well end in silence.
  const finder = new ProblemFinder();
  for (const line of lines) {
    const event = toEvent(parseJson(line));
    if (event?.type !== "result") {
      if (event) for (const follower of [reader, finder]) follower.take(event);
    } else if (answers(event)) {
      const trouble = finder.troubleIn(event);
      if (trouble) throw new Failure(trouble.text);
      return reader.finalText(event);
    } else reader.startOver();
  }
  throw new Failure("the input ended before a result; claude may have exited");
}
