import { Failure } from "../system/failure.ts";
import { parseJson } from "../system/lines.ts";
import { AnswerReader } from "./answer-reader.ts";
import { answers, errorTextOf, toEvent } from "./events.ts";

/** The answer in a stream of events. Takes no line beyond its result. */
export function decodeAnswer(lines: Iterable<string>): string {
  const ignore = (): void => {};
  const reader = new AnswerReader({ text: ignore, paragraph: ignore, startOver: ignore, tool: ignore });
  for (const line of lines) {
    const event = toEvent(parseJson(line));
    if (event?.type !== "result") {
      if (event) reader.take(event);
    } else if (!answers(event)) reader.startOver();
    else if (event.is_error) throw new Failure(errorTextOf(event));
    else return reader.finalText(event);
  }
  throw new Failure("the input ended before a result; claude may have exited");
}
