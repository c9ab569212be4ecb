import { COMMANDS } from "../ask/commands/table.ts";
import { type OptionDefinition, OPTIONS } from "../ask/options/table.ts";
import { MODEL_ALIASES } from "../settings/model-aliases.ts";
import { quote } from "../proposal/quote.ts";
import { renderTemplate } from "./templates.ts";

export interface Subcommand {
  help: string;
  /** In yargs's notation. */
  operands?: string;
  choices?: string[];
  options: Record<string, OptionDefinition>;
}

interface OptionView {
  name: string;
  /** As a pattern of `case`. */
  spellings: string;
  completes?: ValuesView;
  zshSpec: string;
  fishSpec: string;
}

/** A kind of name that the shell looks up, or `words` for the list beside it. */
interface ValuesView {
  kind: string;
  words: string;
  /** The options of `complete` that offer them. */
  fishValues: string;
}

export function generateCompletion(shell: string, subcommands: Record<string, Subcommand>): string {
  return renderTemplate(`${shell}/completion`, {
    askOptions: optionViews(OPTIONS),
    switchLetters: Object.values<OptionDefinition>(OPTIONS)
      .flatMap(({ short, value }) => (short && !value ? short : []))
      .join(""),
    commandPattern: Object.keys(COMMANDS).join("|"),
    commands: Object.entries(COMMANDS).map(([name, { help, complete }]) => ({
      name,
      completes: complete && valuesView(complete),
      zshEntry: quote(`/${name}:${help}`),
      help: quote(help),
    })),
    subcommands: Object.entries(subcommands).map(([name, { help, options, choices }]) => ({
      name,
      subcommand: name,
      asks: name === "ask",
      choices: choices?.join(" ") ?? "",
      options: optionViews(options),
      zshEntry: quote(`${name}:${help}`),
      help: quote(help),
    })),
  });
}

function optionViews(options: Record<string, OptionDefinition>): OptionView[] {
  return Object.entries(options).map(([name, { short, value, choices, complete, help }]) => {
    const completes = value ? valuesView(choices ?? complete ?? []) : undefined;
    const detail = quote(`[${help.replace(/[[\]:]/g, "\\$&")}]${completes ? `:${value}:${zshAction(completes)}` : ""}`);
    // To zsh, + and = say that the value may also be in the option's own word.
    const [letter, long] = value ? [`-${short}+`, `--${name}=`] : [`-${short}`, `--${name}`];
    return {
      name,
      spellings: short ? `-${short} | --${name}` : `--${name}`,
      completes,
      zshSpec: `\\*${short ? `{${letter},${long}}` : long}${detail}`,
      fishSpec: [short && `-s ${short}`, `-l ${name} -d ${quote(help)}`, completes?.fishValues]
        .filter(Boolean)
        .join(" "),
    };
  });
}

function valuesView(values: string | readonly string[]): ValuesView {
  if (values === "model") return valuesView(MODEL_ALIASES);
  if (typeof values === "string")
    return { kind: values, words: "", fishValues: values === "file" ? "-rF" : `-x -a '(__cc_list_${values})'` };
  const words = values.map((word) => (/^[\w.-]+$/.test(word) ? word : quote(word))).join(" ");
  return { kind: "words", words, fishValues: `-x -a ${quote(words)}` };
}

function zshAction({ kind, words }: ValuesView): string {
  if (kind === "words") return words ? `(${words})` : " ";
  return kind === "file" ? "_files" : `->${kind}`;
}
