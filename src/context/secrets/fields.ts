import { isDiagnosis, isWords } from "./messages.ts";
import { isSecretName } from "./names.ts";
import { blockSpan, matchAt, QUOTED, type Span, valueSpan } from "./spans.ts";

const FIELD = /(?<![\w.-])([\w.-]+)\\?["']?\]?([ \t]{0,20}(?:=>|:=|=(?!=)|:(?!:))[ \t]{0,20})/g;
const QUOTED_VALUE = new RegExp(QUOTED, "y");
/** An assignment's value ends at the character that stood before its name, in a URL or a connection string. */
const ASSIGNED: Record<string, RegExp> = { "?": /[^\s"'&]+/y, "&": /[^\s"'&]+/y, ";": /[^\s"';]+/y };
const BARE = /(?:\\ |[^\s"']|["'](?=\w))+/y;
/** As much of a value as it takes to judge it, since one that is spared is scanned again from its next field. */
const BARE_START = /(?:[^\s"']|["'](?=\w)){1,256}/y;
const ENDS_FIELD = /[ \t]{0,40}(?:\r?\n|$|#|\}|["']?[\w-]{1,40}["']?: )/y;

/** These are secret names only after that character. */
const NAMES_AFTER = /^(?:[?&](?:sig|signature|key|x-amz-signature)|;pwd|["_]auth)$/i;
/** In "/etc/passwd: Permission denied" it is a file, and in "unexpected token: 'x'" it is the parser's. */
const OTHER_MEANING = /(?:\/|(?:unexpected|expected|unknown|unrecognized|near) )$/i;
/** In "failed to fetch token: …", what follows the colon is the cause. */
const FAILED_ACTION = /\b(?:(?:failed|unable) to|cannot|can't|could ?n[o']t|(?:error|while|when) [a-z]+ing) [^\n:=]*$/i;
/** A path, a URL, a position in a file, a date, or code. */
const OTHER_VALUE =
  /^(?:[.~]{0,2}\/[\w.-]+\/|[a-z]+:\/\/|\d+:|\d{4}-\d\d-\d\d|[[{(]|<[a-z]+$|[\w.]+[([<]|[A-Za-z_]+(?:\.[A-Za-z_]+)+$)/;
/** With more text behind it, this starts a message: a plain word, what reports the error, a protocol, an address or a count. */
const STARTS_MESSAGE =
  /^(?:(?:[A-Za-z][a-z']*(?:-[a-z]+)?|[A-Z]+)\.?|(?:[A-Za-z./_-]{1,30}|oauth2|x509|http2|[A-Z]{2,6}\d+):|HTTP\/[\d.]+|\d+\.[\d.:]+|\d{1,5})$/;

/** The values of variables, options and fields of JSON or YAML whose names say that they are secret. */
export function inFields(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: whole, 1: name = "", 2: separator, index } of text.matchAll(FIELD)) {
    if (index < (spans.at(-1)?.[1] ?? 0)) continue;
    const previous = text[index - 1] ?? "";
    if (!isSecretName(name) && !NAMES_AFTER.test(previous + name) && name !== "_auth") continue;
    const start = index + whole.length;
    const lead = text.slice(Math.max(0, index - 80), index);
    if (separator === "=") spans.push(...assigned(text, start, previous));
    else if (!OTHER_MEANING.test(lead)) spans.push(...(blockSpan(text, index, start) ?? stated(text, start, lead)));
  }
  return spans;
}

function assigned(text: string, start: number, previous: string): Span[] {
  const quoted = matchAt(QUOTED_VALUE, text, start);
  if (quoted) return valueSpan(quoted, start);
  // A substitution is spared, so it must not be scanned to its end.
  if (/^\$[({]/.test(text.slice(start, start + 2))) return [];
  const value = matchAt(ASSIGNED[previous] ?? BARE, text, start);
  return /^(expired|invalid|missing|revoked|required|empty|unset)$/.test(value) ? [] : valueSpan(value, start);
}

/** After a colon, where it may as well be a message. */
function stated(text: string, start: number, lead: string): Span[] {
  const isCause = FAILED_ACTION.test(lead) && !/\b(?:with|using) $/.test(lead);
  const quoted = matchAt(QUOTED_VALUE, text, start);
  if (quoted) {
    const inner = quoted.replace(/^\\?["']|\\?["']$/g, "");
    const isMessage = isCause ? isWords(inner) || isDiagnosis(inner) : isWords(inner) && isSentence(inner);
    return isMessage ? [] : valueSpan(quoted, start);
  }
  const head = matchAt(BARE_START, text, start);
  const bare = withoutPunctuation(head);
  if (!/[\p{L}\d]/u.test(bare) || /^\$[({]/.test(bare) || OTHER_VALUE.test(bare) || isDiagnosis(bare)) return [];
  const end = start + head.length;
  const goesOn = !head.endsWith("}") && end < text.length && !endsField(text, end, head);
  if ((isCause && isWords(bare)) || ((isCause || goesOn) && STARTS_MESSAGE.test(bare))) return [];
  return valueSpan(withoutPunctuation(matchAt(BARE, text, start)), start);
}

/** As in {"password": "is required"}, which is how an API refuses a form. */
function isSentence(words: string): boolean {
  return (
    /^(?:is|was|has|must|can't|cannot|should|this field) /i.test(words) || /^(?:expired|invalid|required)$/.test(words)
  );
}

function endsField(text: string, end: number, value: string): boolean {
  const next = matchAt(ENDS_FIELD, text, end);
  return next.endsWith(": ") ? value.endsWith(",") : next !== "";
}

function withoutPunctuation(value: string): string {
  return value.replace(/[,;})]{1,4}$/, "");
}
