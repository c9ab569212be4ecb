import { type CommandDefinition, COMMANDS, type OptionDefinition, OPTIONS } from "./option-table.ts";

export function helpText(name: string): string {
  const options = Object.entries<OptionDefinition>(OPTIONS).map(([long, { short, value, help }]) =>
    row(`${short ? `-${short},` : "   "} --${long} ${value ?? ""}`, help),
  );
  const commands = Object.entries<CommandDefinition>(COMMANDS).map(([command, { argument, help }]) =>
    row(`/${command} ${argument ?? ""}`, help),
  );
  return `Usage: ${name} [options] [question...]

Asks Claude in this shell's conversation. Piped input is attached as data.
Options come first. After -- the question is literal: no /command, no @path.
With no question, on a terminal, it opens a REPL.

Options:
${options.join("\n")}

Commands (any other goes to claude):
${commands.join("\n")}

Alt+E, or Ctrl+X A, turns the words on the command line into a command.
Status: 0 answered, 1 failed, 2 bad usage, 124 timed out, 127 no claude, 130 interrupted.`;
}

function row(term: string, help: string): string {
  return `  ${term.padEnd(26)} ${help}`;
}
