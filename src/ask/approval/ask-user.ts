import * as z from "zod/mini";
import type { Decision, ToolCall } from "../../claude/engines/engine.ts";
import { paint } from "../../render/ansi.ts";
import { visible } from "../../render/sanitize.ts";
import { describeToolCall } from "../../render/tool-call.ts";
import type { Call } from "../call/call.ts";
import type { Plan } from "../call/plan.ts";
import { approvalKey, approvalScope } from "./scope.ts";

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

/** Undefined when nobody could be asked. */
export async function askUser(
  { asker, screen }: Call,
  plan: Plan,
  tool: ToolCall,
  withdrawn: AbortSignal,
): Promise<Decision | undefined> {
  const { color } = screen.display;
  const questions = tool.name === "AskUserQuestion" ? multipleChoice.safeParse(tool.input).data?.questions : undefined;
  if (questions) {
    const answers: Record<string, string> = {};
    for (const choice of questions) {
      const typed = await asker.prompt?.({ text: describeChoice(choice, color) }, withdrawn);
      if (typed === undefined) return undefined;
      if (!typed.trim()) return { behavior: "deny", message: "The user chose not to answer." };
      answers[choice.question] = chosen(choice, typed.trim());
    }
    return { behavior: "allow", updatedInput: { ...tool.input, answers } };
  }

  const store = tool.needsPerson ? undefined : plan.conversation?.store;
  const always = store ? `, [a]lways for ${approvalScope(tool, plan.launch.cwd).what} in this conversation` : "";
  const text = `${describeToolCall(tool.name, tool.input, plan.launch.cwd, color)}\nAllow? [y]es, [n]o${always}: `;
  const answer = await asker.prompt?.({ text, choices: ["yes", "no", ...(store ? ["always"] : [])] }, withdrawn);
  if (answer === undefined) return undefined;
  if (answer === "always")
    store?.update({ approved: [...(store.record.approved ?? []), approvalKey(tool, plan.launch.cwd)] });
  return answer === "yes" || answer === "always"
    ? { behavior: "allow", updatedInput: tool.input }
    : { behavior: "deny", message: "The user denied this." };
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
