import type { Outcome } from "../../protocol/request.ts";
import { hanging } from "../../render/prose.ts";
import type { Call } from "../call/call.ts";
import { type Group, GROUPS, type OptionDefinition, OPTIONS } from "../options/table.ts";
import { show } from "./show.ts";

type Commands = Record<string, { argument?: string; group: Group; help: string }>;

export interface HelpRow {
  term: string;
  group?: Group;
  help: string;
}

export function help(call: Call, commands: Commands): Outcome {
  const text = helpText(call.request.name, commands);
  return show(call, { text }, text);
}

/** For the man page too. */
export function helpSections(commands: Commands): { heading: string; rows: HelpRow[] }[] {
  const rows = [
    ...Object.entries<OptionDefinition>(OPTIONS).map(optionRow),
    ...Object.entries(commands).map(([command, { argument = "", ...rest }]) => ({
      term: `/${command} ${argument}`,
      ...rest,
    })),
  ];
  return Object.entries(GROUPS).map(([key, heading]) => ({ heading, rows: rows.filter(({ group }) => group === key) }));
}

export function optionRow([long, { short, value = "", group, help }]: [string, OptionDefinition]): HelpRow {
  return { term: `${short ? `-${short}, ` : ""}--${long} ${value}`, group, help };
}

function helpText(name: string, commands: Commands): string {
  const sections = helpSections(commands).map(({ heading, rows }) => {
    const lines = rows.map(({ term, help }) => hanging(`  ${term}`, 25, help));
    return `${heading}:\n${lines.join("\n")}`;
  });
  return `Usage: ${name} [options] [question...]

Asks Claude in this shell's conversation. Piped input is attached as data.
With no question, on a terminal, it opens a REPL.
A line that starts with "? " is a question, exactly as typed.
Alt+E, or Ctrl+X A, turns the words on the command line into a command.
vim, make and cron do not see shell functions; there, use \`cc-shell ask\`.

${sections.join("\n\n")}

Options come first. After -- the question is literal: no /command, no @path.
Any other /command goes to claude. The status is 0 for an answer, 1 for a
failure, 2 for bad usage, 124 on a timeout, 127 with no claude, 130 at Ctrl+C.`;
}
