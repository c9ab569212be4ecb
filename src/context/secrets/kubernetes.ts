// The entries of a Secret can have any name, and kubectl prints `data` before `kind`.
import { QUOTED, type Span, valueSpan } from "./spans.ts";

/** A YAML mapping or a JSON object that is being read. */
interface Mapping {
  /** The key that was read last. */
  key?: string;
  kind?: string;
  /** The values below its `data` and `stringData`. */
  data: Span[];
}

const DATA = /^(?:data|stringData)$/;
/** Here a mapping counts even with no kind: the items of a SecretList have none, and `head` may have cut it off. */
const ABOUT_SECRETS = /\bSecretList\b|\b(?:kubectl|oc|k)\b[^\n|;]{0,200}? secrets?\b/;

/** The values in the data of a Kubernetes Secret. `line` is the command that printed the text. */
export function inKubernetesSecrets(text: string, line: string): Span[] {
  const isAboutSecrets = ABOUT_SECRETS.test(line) || ABOUT_SECRETS.test(text);
  if (!isAboutSecrets && !text.includes("Secret")) return [];
  return [...yamlMappings(text), ...JSON_TOKENS.flatMap((tokens) => jsonObjects(text, tokens))]
    .filter(({ kind }) => (kind ? kind === "Secret" : isAboutSecrets))
    .flatMap(({ data }) => data);
}

/** The margin may hold a line number, a log's prefix, a diff's sign and a list's dash. */
const YAML_LINE = /^((?: *\d+[\t:-]|[\w.-]+ +\| )?[ \t+-]*)(?:["']?([\w./-]+)["']?:(?: +|$))?(.*)/gm;

function yamlMappings(text: string): Mapping[] {
  const all = new Set<Mapping>();
  const open: (Mapping & { column: number })[] = [];
  /** The mapping whose data is being read, and the column of its entries. */
  let owner: { data: Span[]; column: number; entries?: number } | undefined;
  for (const { 0: whole, 1: margin = "", 2: key, 3: rest = "", index } of text.matchAll(YAML_LINE)) {
    const column = margin.length;
    const value = (): Span[] => valueSpan(rest.trimEnd(), index + whole.length - rest.length);
    if (/^[ +]?---\s*$/.test(whole)) {
      open.length = 0;
      owner = undefined;
    }
    if (!key && (!rest || rest.startsWith("#"))) continue;
    if (owner && column > owner.column) {
      owner.entries ??= column;
      if (column > owner.entries) owner.data.push([index + column, index + whole.length]);
      else if (!/^[|>][+-]?$/.test(rest)) owner.data.push(...value());
      continue;
    }
    owner = undefined;
    if (!key) continue;
    const startsItem = margin.endsWith("- ");
    while ((open.at(-1)?.column ?? -1) > column - Number(startsItem)) open.pop();
    if (open.at(-1)?.column !== column) open.push({ column, data: [] });
    const mapping = open.at(-1)!;
    if (key === "kind") mapping.kind = /\w+/.exec(rest)?.[0];
    if (!DATA.test(key)) continue;
    all.add(mapping);
    if (/^\{.*:/.test(rest)) mapping.data.push(...value());
    else if (!rest || rest.startsWith("#")) owner = { data: mapping.data, column };
  }
  return [...all];
}

/** Plain JSON, and JSON inside a string, as in the annotation that `kubectl apply` leaves. */
const JSON_TOKENS = [/(?=")/, /(?=\\")/].map(({ source }) => new RegExp(`[{}]|${source}(${QUOTED})( ?:)?`, "g"));

function jsonObjects(text: string, tokens: RegExp): Mapping[] {
  const closed: Mapping[] = [];
  const open: Mapping[] = [];
  for (const { 0: token, 1: string = "", 2: colon, index } of text.matchAll(tokens)) {
    const object = open.at(-1);
    const parent = open.at(-2);
    const word = /^\\?"(\w*)\\?"$/.exec(string)?.[1];
    if (token === "{") open.push({ data: [] });
    else if (token === "}") closed.push(...open.splice(-1));
    else if (object && colon) object.key = word;
    else if (DATA.test(parent?.key ?? "")) parent!.data.push(...valueSpan(string, index));
    else if (object?.key === "kind") object.kind = word;
  }
  return [...closed, ...open];
}
