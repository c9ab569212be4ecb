import { SECRET_NAME_PARTS } from "../../protocol/shell-request.ts";

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);

/** A shell reports no other names. */
const REPORTED = new RegExp(SECRET_NAME_PARTS.join("|"), "i");
/** These also count at the end of a longer word, as in PGPASSWORD. */
const TELLING =
  /(?:pass(?:word|wd|phrase|code)|secret|token|credentials?|(?:api|access|secret|private|account|signing|encryption|master|license|client)key|(?:ssh|db)pass)$/;
/** These are part of too many other names to count alone, as PWD and "auth" are. */
const SHORT = anyOf("pass pw pwd auth pat creds");
const BEFORE_SECRET_KEY = anyOf(
  "api access secret private account signing encryption master license client auth app session shared subscription",
);
const BEFORE_OTHER_KEY = anyOf(
  "primary foreign sort cache partition public pub first second single multi shell bind hot host object s3 routing",
);
/** After the telling word, they leave a field's name secret. */
const QUALIFIER = anyOf("base data value string hash b base64 hex prod production staging dev test old new");
/** After the telling word, they make a variable say something about a secret. */
const ABOUT_SECRET = anyOf(`files? path dir directory sock socket url uri endpoint host port server provider backend
  ids? arn ref names? user username email type kind format mode method version region prefix header scopes? store
  helper command cmd program prompt ttl timeout expir[a-z]+ lifetime age length len size limit count min max policy
  enabled? disabled? required? bindings? color foreground background algorithm issuer audience error invalid missing`);

/** DB_PASSWORD, apiKey and GITHUB_TOKEN_WORK, but not TOKEN_FILE, max_tokens or sort_key. */
export function isSecretName(name: string, isVariable = name === name.toUpperCase()): boolean {
  if (!REPORTED.test(name)) return false;
  const words = wordsOf(name);
  const at = words.findLastIndex((_, index) => tells(words, index, isVariable));
  if (at < 0) return false;
  const after = words.slice(at + 1);
  // Vault calls its secret an id.
  if (words[at] === "secret" && after.join() === "id") return isVariable;
  return after.every((word) => (isVariable ? !ABOUT_SECRET.test(word) : QUALIFIER.test(word)));
}

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

function tells(words: string[], index: number, isVariable: boolean): boolean {
  const word = words[index]!;
  const before = words[index - 1];
  if (TELLING.test(word)) return true;
  if (before === undefined) return false;
  if (word === "key" && BEFORE_SECRET_KEY.test(before)) return true;
  if (index < words.length - 1) return false;
  return word === "key" ? isVariable && !BEFORE_OTHER_KEY.test(before) : SHORT.test(word) && before !== "proxy";
}
