import { isProse } from "./messages.ts";
import { isSecretName } from "./names.ts";
import { matchAt, type Span, spansOf, valueSpan, WORD } from "./spans.ts";

/** What parts two arguments: in a shell, in a YAML list, or in an array of JSON or Python. It leaves the next quote. */
const GAP = String.raw`(?:(?:\\?["'])?(?:\r?\n[ \t]{0,40}- | {1,8}(?:\\\n[ \t]{0,40})?)|\\?["'],\s{0,40})`;
const NEXT = String.raw`${GAP}(?:\\?["'])?`;
/** The other arguments of the same command. */
const OTHERS = String.raw`(?=[\s"'\\])(?:[^\n|;&]|(?<=[,\\])\n|\n(?= {0,40}- )){0,300}?[ "']`;

/** Each ends where the secret starts. */
const LEADS = [
  String.raw`\b(?:mysql|mariadb)[a-z-]{0,10}${OTHERS}-p(?!["'],)`,
  String.raw`\b(?:sshpass|(?:docker|podman|nerdctl|buildah|skopeo|registry|az|oc|cf)${NEXT}login|mongo[a-z]{0,7})${OTHERS}-p(?![a-z]+-)${GAP}?`,
  String.raw`\b(?:redis|valkey)-cli${OTHERS}-a${GAP}`,
  String.raw`\b(?:sqlcmd|zip|unzip)${OTHERS}-P${GAP}`,
  String.raw`\bldap[a-z]{3,8}${OTHERS}-w${GAP}`,
  String.raw`\bgh secret set${OTHERS}(?:-b|--body)(?:=|${GAP})`,
  String.raw`--from-literal(?<=create secret[^|;&]{0,1000})[= ][\w.-]{1,100}=`,
  String.raw`(?<![\w-])-pass(?:in|out|word)?${NEXT}pass:`,
  String.raw`(?<![\w-])(?:--pass|--?(?:store|key|require)pass|-password|-token)${GAP}(?![-<[]|pass:)`,
  String.raw`\b(?:PASSWORD|IDENTIFIED BY|[wW]ith password|identified by) (?=')`,
  String.raw`\b(?:IDENTIFIED BY|WITH PASSWORD|[wW]ith password|identified by) (?=")`,
];
const ARGUMENTS = LEADS.map((lead) => new RegExp(`${lead}(${WORD})`, "g"));
const ELEMENT = /<(?:password|passphrase|secret|token|api-?key)>([^<\n]+)(?=<\/)/gi;

/** Those that take no value are left out. */
const OPTION = new RegExp(String.raw`(?<![\w-])--(?!(?:no|with|ask|use|show|prompt)-)([a-z][\w.-]{1,60})${GAP}`, "g");
/** What sets a variable with no equals sign: fish's `set` but for -e, -q and -S, `setenv`, `git config` and their like. */
const SETTER = new RegExp(
  String.raw`\b(?:set|setenv|setx|config(?! set)|ENV)(?: +(?:-[gxlfuUap]{1,5}|--(?!erase|query|show)[a-z]{0,20})){0,5} +` +
    String.raw`((?!get)[\w/@][\w./:@-]{0,200}(?<!:))${GAP}`,
  "g",
);
/** Another option, a redirection, a substitution, the notation of a usage text, or an option's description. */
const NO_VALUE = /["']?--?[a-z]|\$[({]|[-<>[(|&=:]|(?<=--\S{1,62} )[A-Z_]{1,40}(?![^\s\]])|(?<= {2})[A-Z][a-z]{1,20} /y;
/** As in "set API_KEY before running". */
const GOES_ON_IN_WORDS = /(?<=(?:set|config) [^\s-]\S{0,200} )[a-z]{1,20} [a-z]/y;
const VALUE = new RegExp(WORD, "y");

const USER = String.raw`(?<![\w-])(?:-[a-zA-Z]{0,5}[uU]${GAP}?|--(?:proxy-)?user(?:=|${GAP}))`;
const CREDENTIALS = [
  new RegExp(String.raw`${USER}\\?["'][^\s:"']{0,200}:([^\n"']+)`, "g"),
  new RegExp(String.raw`${USER}[^\s:"']{0,200}:(?!//)(${WORD})`, "g"),
];
const CURL = /\bcurl\b(?:[^\n\\]+|\\\n?|(?<=,)\n){0,200}/g;

/** Secrets that are given to a program as an argument. */
export function inArguments(text: string): Span[] {
  return [
    ...spansOf([...ARGUMENTS, ELEMENT], text, 0, (value) => !isProse(value)),
    ...afterName(OPTION, text),
    ...afterName(SETTER, text),
    // Only for curl: to docker, -u is a user and a group.
    ...[...text.matchAll(CURL)].flatMap(({ 0: command, index }) => spansOf(CREDENTIALS, command, index)),
  ];
}

function afterName(lead: RegExp, text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: whole, 1: name = "", index } of text.matchAll(lead)) {
    if (index < (spans.at(-1)?.[1] ?? 0) || !isSecretName(name)) continue;
    const start = index + whole.length;
    if (matchAt(NO_VALUE, text, start) || matchAt(GOES_ON_IN_WORDS, text, start)) continue;
    const value = matchAt(VALUE, text, start);
    if (!isProse(value)) spans.push(...valueSpan(value, start));
  }
  return spans;
}
