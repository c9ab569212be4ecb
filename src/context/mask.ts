import { inArguments } from "./secrets/arguments.ts";
import { inFields } from "./secrets/fields.ts";
import { inKubernetesSecrets } from "./secrets/kubernetes.ts";
import { inLoginFiles } from "./secrets/login-files.ts";
import { inPairs } from "./secrets/pairs.ts";
import { maskPrivateKeys } from "./secrets/private-keys.ts";
import { MASKED, type Span } from "./secrets/spans.ts";
import { inStdin } from "./secrets/stdin.ts";
import { inTokens } from "./secrets/tokens.ts";
import { isSecretVariable, occurrences } from "./secrets/values.ts";

/**
 * Each reads the text as it came, so that none hides from another what tells of a secret. Any program can have written
 * the text, so every pattern must take linear time: it is bounded, or cannot start again inside what it has scanned.
 */
const FINDERS = [inTokens, inArguments, inStdin, inFields, inPairs, inKubernetesSecrets, inLoginFiles];

export interface Known {
  /** The shell's variables. An array has an entry for each element. */
  variables?: [name: string, value: string][];
  /** The command line that printed the text. */
  line?: string;
}

/** Replaces what looks like a token, key or password, or is known to be one, by [masked]. */
export function mask(whole: string, { variables = [], line = "" }: Known = {}): string {
  const text = maskPrivateKeys(whole);
  const values = [
    ...variables.filter(([name, value]) => isSecretVariable(name, value)).map(([, value]) => value),
    ...secretsOfLine(line),
  ];
  return replaced(text, [...FINDERS.flatMap((find) => find(text, line)), ...occurrences(values, text)]);
}

/** A command may print what it was given. Each is one more search of the text, so their number and size are bounded. */
function secretsOfLine(line: string): string[] {
  const secrets = FINDERS.flatMap((find) => find(line, line)).map((span) => line.slice(...span));
  return [...new Set(secrets)].filter((secret) => secret.length <= 1024).slice(0, 50);
}

function replaced(text: string, spans: Span[]): string {
  let result = "";
  let from = 0;
  for (const [start, end] of spans.toSorted((one, other) => one[0] - other[0])) {
    if (start > from || !result) result += text.slice(from, start) + MASKED;
    from = Math.max(from, end);
  }
  return result + text.slice(from);
}
