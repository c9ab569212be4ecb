import { description, version } from "../../package.json";
import { type HelpRow, helpSections, optionRow } from "../ask/commands/help.ts";
import { COMMANDS } from "../ask/commands/table.ts";
import { type Definition, OTHER_VARIABLES, SETTINGS } from "../settings/definitions.ts";
import type { Subcommand } from "../shells/completions.ts";
import { renderTemplate } from "../shells/templates.ts";
import { STATUS } from "../system/failure.ts";
import { SUBCOMMANDS } from "./command-table.ts";

interface Entry {
  term: string;
  text: string;
}

/** cc-shell(1), from the tables that the parsers and --help come from. */
export function generateManPage(): string {
  const subcommands = Object.entries<Subcommand>(SUBCOMMANDS).map(([name, { help, operands = "", options }]) => ({
    ...entry(`${name} ${operands}`, help),
    options: Object.entries(options).map(optionRow).map(rowEntry),
  }));
  const groups = helpSections(COMMANDS).map(({ heading, rows }) => ({ heading, entries: rows.map(rowEntry) }));
  const settings = [
    ...Object.entries<Definition<unknown>>(SETTINGS).map(settingEntry),
    ...Object.entries(OTHER_VARIABLES).map(([name, help]) => entry(name, help)),
  ];
  return renderTemplate("man/cc-shell", { version, description, subcommands, groups, settings, status: STATUS });
}

function rowEntry({ term, help }: HelpRow): Entry {
  return entry(term, help);
}

function settingEntry([key, { variable, help, expected, standard }]: [string, Definition<unknown>]): Entry {
  const shown = JSON.stringify(standard) ?? "";
  const usual = ["", '""', "[]"].includes(shown) ? "" : ` The default is ${shown}`;
  return entry(variable ? `${variable}, ${key}` : key, `${help}: ${expected}${usual && `.${usual}`}`);
}

function entry(term: string, text: string): Entry {
  return { term: forRoff(term.trim()), text: forRoff(`${text}.`) };
}

/** The empty escape in front keeps a first dot or apostrophe from making a request of the line. */
function forRoff(text: string): string {
  return `\\&${text.replaceAll("\\", "\\e").replaceAll("-", "\\-").replaceAll("'", "\\(aq")}`;
}
