import { isSecretName } from "./names.ts";
import type { Span } from "./spans.ts";

/** Anything shorter is everywhere. */
const SHORTEST = 4;
/** A word or number that is shorter than this counts only where it stands alone, and so does a word like "postgres". */
const DISTINCT = 8;
const PLAIN_WORD = /^[a-z]{1,10}$/;

const SWITCH_OR_NUMBER = /^(?:true|false|none|null|auto|always|never|default|(?:en|dis)abled?|\d{1,5}|\$\{?\w+\}?)$/i;
/** A random key may start with a slash too, but hardly with the name of a folder. */
const PATH = /^(?:~|\.\.?|\/(?:[a-z.]{3,}|[A-Z][a-z]{3,}))\//;

export function isSecretVariable(name: string, value: string): boolean {
  // Plugins keep their own state, such as the last key pressed, under names that start with an underscore.
  const isSecret =
    /^(?:pass|PASS|KEY)$/.test(name) || isSecretName(name, /^[A-Za-z]/.test(name) || name === name.toUpperCase());
  return isSecret && !PATH.test(value);
}

/** Wherever these values appear: as they are, line by line, or encoded for a URL, for JSON or in base64. */
export function occurrences(values: string[], text: string): Span[] {
  const secrets = [...new Set(values)].filter((value) => value.length >= SHORTEST && !SWITCH_OR_NUMBER.test(value));
  return [...new Set(secrets.flatMap(formsOf))].flatMap((form) => {
    const spans: Span[] = [];
    const mustStandAlone = PLAIN_WORD.test(form) || (form.length < DISTINCT && /^(?:[a-z]+|\d+)$/i.test(form));
    for (let start = text.indexOf(form); start >= 0; start = text.indexOf(form, start + form.length)) {
      const end = start + form.length;
      if (!mustStandAlone || !/[a-z\d]/i.test(text.charAt(start - 1) + text.charAt(end))) spans.push([start, end]);
    }
    return spans;
  });
}

function formsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const encoded = [encodeURIComponent(bytes.toString()), JSON.stringify(value).slice(1, -1), bytes.toString("base64")];
  const lines = value.split("\n").map((line) => line.trim());
  const shortest = lines.length > 1 ? DISTINCT : SHORTEST;
  return [...lines, ...encoded].filter((form) => form.length >= shortest);
}
