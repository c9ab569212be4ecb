import { type CommandDefinition, COMMANDS, type OptionDefinition, OPTIONS } from "../ask/option-table.ts";
import { type Subcommand, SUBCOMMANDS } from "../cli/command-table.ts";
import { quote, renderTemplate } from "./templates.ts";

export function generateCompletion(shell: "zsh" | "bash"): string {
  const spellings = (kind: OptionDefinition["complete"]): string =>
    Object.entries<OptionDefinition>(OPTIONS)
      .filter(([, { complete }]) => complete === kind)
      .flatMap(([name, { short }]) => (short ? [`-${short}`, `--${name}`] : `--${name}`))
      .join(" | ");
  return renderTemplate(`completion-${shell}`, {
    models: "sonnet opus haiku",
    after: { model: spellings("model"), file: spellings("file"), role: spellings("role"), chat: spellings("chat") },
    askOptions: optionViews(OPTIONS),
    commands: Object.entries<CommandDefinition>(COMMANDS).map(([name, { help }]) => ({
      name,
      zshEntry: quote(`/${name}:${help}`),
    })),
    subcommands: Object.entries<Subcommand>(SUBCOMMANDS).map(([name, { help, options, choices }]) => ({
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
