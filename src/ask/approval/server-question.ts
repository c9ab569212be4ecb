import type { Elicitation, ElicitationReply, Field } from "../../claude/elicitation.ts";
import { paint } from "../../render/ansi.ts";
import { visible } from "../../render/sanitize.ts";
import type { Call } from "../call/call.ts";

type Ask = (text: string, choices?: string[]) => Promise<string | undefined>;

/** Puts an MCP server's question to the user. Undefined when nobody could be asked. */
export async function askForServer(
  { asker, screen }: Call,
  { mcp_server_name: server, message, url, requested_schema: form }: Elicitation,
  withdrawn: AbortSignal,
): Promise<ElicitationReply | undefined> {
  const ask: Ask = async (text, choices) => asker.prompt?.({ text, choices }, withdrawn);
  const fields = Object.entries(form?.properties ?? {});
  const question = url ? "Have you opened it?" : fields.length > 0 ? "Answer it?" : "Agree?";
  const heading = paint("bold", `The MCP server ${visible(server)} asks:`, screen.display.color);
  const body = visible([message, url ?? []].flat().join("\n")).replace(/^/gm, "  ");
  const agreed = await ask(`${heading}\n${body}\n${question} [y]es, [n]o: `, ["yes", "no"]);
  if (agreed !== "yes") return agreed === undefined ? undefined : { action: "decline" };

  const content = new Map<string, unknown>();
  for (const [name, field] of fields) {
    const filled = await askField(ask, name, field, form?.required?.includes(name) ?? false);
    if (!filled) return undefined;
    if (filled.value !== undefined) content.set(name, filled.value);
  }
  return { action: "accept", content: url ? undefined : Object.fromEntries(content) };
}

/** Asks until the answer fits. */
async function askField(
  ask: Ask,
  name: string,
  field: Field,
  isRequired: boolean,
): Promise<{ value: unknown } | undefined> {
  const { title = name, description, default: standard } = field;
  const rows = choicesOf(field).map(({ title }, index) => `  ${index + 1}. ${title}`);
  const onEnter =
    standard === undefined ? (isRequired ? "" : ", or Enter for none") : `, or Enter for ${JSON.stringify(standard)}`;
  let text = [`${title}${description ? `: ${description}` : ""}`, ...rows, `${expected(field)}${onEnter}: `].join("\n");
  for (;;) {
    const typed = (await ask(visible(text)))?.trim();
    if (typed === undefined) return undefined;
    const value = typed ? valueOf(typed, field) : standard;
    if (value !== undefined || (!typed && !isRequired)) return { value };
    text = `That does not fit. ${expected(field)}${onEnter}: `;
  }
}

function choicesOf(field: Field): { value: string; title: string }[] {
  const { enum: values, enumNames: titles, oneOf, anyOf } = field.items ?? field;
  const titled = (oneOf ?? anyOf)?.map(({ const: value, title = value }) => ({ value, title }));
  return titled ?? values?.map((value, index) => ({ value, title: titles?.[index] ?? value })) ?? [];
}

function expected(field: Field): string {
  const { type, minimum = field.minLength, maximum = field.maxLength } = field;
  if (choicesOf(field).length > 0) return type === "array" ? "Their numbers" : "Its number";
  if (type === "boolean") return "y or n";
  const range = (minimum === undefined ? "" : ` from ${minimum}`) + (maximum === undefined ? "" : ` up to ${maximum}`);
  if (type === "number" || type === "integer") return `A ${type === "integer" ? "whole " : ""}number${range}`;
  return `Text${range && `,${range} characters`}`;
}

/** Undefined if it does not fit. */
function valueOf(typed: string, field: Field): unknown {
  const { type, minimum = field.minLength ?? -Infinity, maximum = field.maxLength ?? Infinity } = field;
  const choices = choicesOf(field);
  const chosen = (word: string): string | undefined =>
    (choices[Number(word) - 1] ?? choices.find(({ value, title }) => word === value || word === title))?.value;
  if (type === "array") {
    const values = typed.split(/[\s,]+/).map(chosen);
    return values.includes(undefined) ? undefined : values;
  }
  if (choices.length > 0) return chosen(typed);
  if (type === "boolean") return /^(y|yes|true)$/i.test(typed) || (/^(n|no|false)$/i.test(typed) ? false : undefined);
  const isNumber = type === "number" || type === "integer";
  const size = isNumber ? Number(typed) : [...typed].length;
  const fits = (type === "integer" ? Number.isInteger : Number.isFinite)(size) && size >= minimum && size <= maximum;
  return fits ? (isNumber ? size : typed) : undefined;
}
