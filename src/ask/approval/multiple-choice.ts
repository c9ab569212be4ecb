import * as z from "zod/mini";
import type { Decision, ToolCall } from "../../claude/engines/engine.ts";
import { paint } from "../../render/ansi.ts";
import { visible } from "../../render/sanitize.ts";
import type { Call } from "../call/call.ts";

const multipleChoice = z.object({
  questions: z.array(
    z.object({
      question: z.string(),
      multiSelect: z.optional(z.boolean()),
      options: z.array(z.object({ label: z.string(), description: z.optional(z.string()) })),
    }),
  ),
});
type Choice = z.infer<typeof multipleChoice>["questions"][number];

export function choicesIn({ name, input }: ToolCall): Choice[] | undefined {
  return name === "AskUserQuestion" ? multipleChoice.safeParse(input).data?.questions : undefined;
}

export async function askChoices(
  { asker, screen }: Call,
  { input }: ToolCall,
  questions: Choice[],
  withdrawn: AbortSignal,
): Promise<Decision | undefined> {
  const answers: Record<string, string> = {};
  for (const choice of questions) {
    const typed = await asker.prompt?.({ text: describeChoice(choice, screen.display.color) }, withdrawn);
    if (typed === undefined) return undefined;
    if (!typed.trim()) return { behavior: "deny", message: "The user chose not to answer." };
    answers[choice.question] = chosen(choice, typed.trim());
  }
  return { behavior: "allow", updatedInput: { ...input, answers } };
}

function describeChoice({ question, options, multiSelect }: Choice, color: boolean): string {
  const rows = options.map(({ label, description }, index) =>
    visible(`  ${index + 1}. ${label}${description ? `: ${description}` : ""}`),
  );
  return [
    paint("bold", visible(question), color),
    ...rows,
    `${multiSelect ? "Numbers" : "A number"}, or your own words: `,
  ].join("\n");
}

function chosen({ options, multiSelect }: Choice, typed: string): string {
  const labels = typed.split(/[\s,]+/).map((number) => options[Number(number) - 1]?.label);
  return labels.every(Boolean) && (multiSelect || labels.length === 1) ? labels.join(", ") : typed;
}
