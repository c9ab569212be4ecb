import { COMMANDS } from "../ask/commands/table.ts";
import { type OptionDefinition, OPTIONS } from "../ask/options/table.ts";
import { quote, renderTemplate } from "./templates.ts";

export interface Subcommand {
  help: string;
  /** In yargs's notation. */
  operands?: string;
  choices?: string[];
  options: Record<string, OptionDefinition>;
}

export function generateCompletion(shell: string, subcommands: Record<string, Subcommand>): string {
  const spellings = (kind: OptionDefinition["complete"]): string =>
    Object.entries<OptionDefinition>(OPTIONS)
      .filter(([, { complete }]) => complete === kind)
      .flatMap(([name, { short }]) => (short ? [`-${short}`, `--${name}`] : `--${name}`))
      .join(" | ");
  return renderTemplate(`${shell}/completion`, {
    models: "sonnet opus haiku",
    after: { model: spellings("model"), file: spellings("file"), role: spellings("role"), chat: spellings("chat") },
    askOptions: optionViews(OPTIONS),
    commands: Object.entries(COMMANDS).map(([name, { help }]) => ({
      name,
      zshEntry: quote(`/${name}:${help}`),
    })),
    subcommands: Object.entries(subcommands).map(([name, { help, options, choices }]) => ({
      name,
      asks: name === "ask",
      choices: choices?.join(" ") ?? "",
      options: optionViews(options),
      zshEntry: quote(`${name}:${help}`),
    })),
  });
}

function optionViews(options: Record<string, OptionDefinition>): { name: string; zshSpec: string }[] {
  return Object.entries(options).map(([name, { short, value, complete, help }]) => {
    const action = complete === "file" ? "_files" : complete ? `->${complete}` : " ";
    const detail = quote(`[${help.replace(/[[\]:]/g, "\\$&")}]${value ? `:${value}:${action}` : ""}`);
    return { name, zshSpec: `\\*${short ? `{-${short},--${name}}` : `--${name}`}${detail}` };
  });
}
