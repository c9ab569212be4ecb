import { DENIAL } from "../../claude/tool-outcome.ts";
import type { Asker } from "../../protocol/request.ts";

interface Review {
  shown: string;
  /** Its lines, which end each page of what is shown. */
  question: string[];
  /** The choices besides yes, no and tell. */
  others: string[];
}

/** `reason` is what the user typed after choosing to tell claude. Undefined when nobody could be asked. */
export async function askVerdict(
  asker: Asker,
  { shown, question, others }: Review,
  withdrawn: AbortSignal,
): Promise<{ choice: string; reason: string } | undefined> {
  const prompt = {
    text: [shown, ...question].join("\n"),
    questionLines: question.length,
    choices: ["yes", "no", ...others, "tell"],
    followUp: { choice: "tell", text: "Tell claude: " },
  };
  const [choice, ...words] = (await asker.prompt?.(prompt, withdrawn))?.split(" ") ?? [];
  return choice === undefined ? undefined : { choice, reason: words.join(" ").trim() };
}

/** What claude is told when the user says no. */
export function refusalWith(reason: string): string {
  return reason ? `${DENIAL.refused} They said: ${reason}` : DENIAL.refused;
}
