// Reads the answer to --if. Whatever is not plainly a yes or a no is neither, since a script will act on it.
import { clip } from "../../render/ansi.ts";
import { Failure, STATUS } from "../../system/failure.ts";
import type { QuestionResult } from "../session/question-result.ts";

const START = /^[\s*_`#>"'“]*(yes|no)(?![\p{L}\p{N}])[*_`"'”]*/iu;
const PAUSE = /^[ \t]*(?:$|[\r\n.,:;!(—–]|-+\s)/;
/** "No idea" and "No file was attached" are no answers, and neither is "Yes and no". */
const GOES_ON = {
  yes: /^ (?!(?:and|or|&) no\b|if\b|unless\b)\p{L}/iu,
  no: /^ (?:because|since|as|but|it|its|this|that|the|there|they|these|those|not|none|nothing)\b/i,
};
const CANNOT_TELL = /^I (?:cannot|can['’]t|do not|don['’]t) (?:tell|know|say|determine)\b/;

export function verdictIn(text: string): { answer: boolean; reason: string } {
  const [start = "", word = ""] = START.exec(text) ?? [];
  const rest = text.slice(start.length);
  const answer = word.toLowerCase() === "yes";
  const reason = rest.replace(/^(?:[\s.,:;!—–]|[*_-]+(?=\s))+/, "").trimEnd();
  if (!word || CANNOT_TELL.test(reason) || !(PAUSE.test(rest) || GOES_ON[answer ? "yes" : "no"].test(rest)))
    throw new Failure(`claude said neither yes nor no${text.trim() && `: ${clip(text.trim(), 300)}`}`);
  return { answer, reason };
}

export function statusOfCondition({ status, report }: QuestionResult): number {
  if (report.is_error) return status === STATUS.failed ? STATUS.undecided : status;
  return report.answer ? STATUS.answered : STATUS.no;
}
