import { DENIAL } from "../../claude/tool-outcome.ts";
import { wrapped } from "../../render/prose.ts";
import type { Call } from "../call/call.ts";

interface Review {
  shown: string;
  /** Its lines, which end each page of what is shown. */
  question: string[];
  /** The choices besides yes, no and tell. */
  others: string[];
}

/** `reason` is what the user typed after choosing to tell claude. Undefined when nobody could be asked. */
export async function askVerdict(
  { asker, screen }: Call,
  { shown, question, others }: Review,
  withdrawn: AbortSignal,
): Promise<{ choice: string; reason: string } | undefined> {
  const { columns } = screen.display;
  const wrap = (line: string): string[] => {
    const [key = ""] = /^ +\w +/.exec(line) ?? [];
    return wrapped(line.slice(key.length), columns - key.length)
      .split("\n")
      .map((row, index) => (index === 0 ? key : " ".repeat(key.length)) + row);
  };
  const lines = [...question.slice(0, -1).flatMap(wrap), ...question.slice(-1)];
  const prompt = {
    text: [shown, ...lines].join("\n"),
    questionLines: lines.length,
    choices: ["yes", "no", ...others, "tell"],
    followUp: { choice: "tell", text: "Tell claude: " },
  };
  const [choice, ...words] = (await asker.prompt?.(prompt, withdrawn))?.split(" ") ?? [];
  return choice === undefined ? undefined : { choice, reason: words.join(" ").trim() };
}

/** A row of the list of keys, for one whose approval lasts. */
export function lastingKey(key: string, what: string): string {
  return `  ${key}  for this conversation, allow ${what}`;
}

/** What claude is told when the user says no. */
export function refusalWith(reason: string): string {
  return reason ? `${DENIAL.refused} They said: ${reason}` : DENIAL.refused;
}
