import { readFileSync } from "node:fs";
import { type ShellDefinition, SHELLS } from "../shells/table.ts";
import { quote } from "../proposal/quote.ts";
import { usageError } from "../system/failure.ts";
import { installPath, packagePath } from "../system/package-root.ts";

/** Words of the shells, and commands that the snippet itself runs. */
const TAKEN = new Set(
  `abbr alias always and argparse autoload begin bind commandline complete contains count functions math not or read source
  status string switch test type bindkey break builtin case cc_close cc_open cc-shell command compdef continue coproc declare do done elif
  else emulate end esac eval exec exit export fi for foreach function if in local nocorrect noglob repeat return select set setopt
  shift shopt sysopen sysread then time typeset unset until whence while zle zmodload`.split(/\s+/),
);

/** The built snippet, with a first line that has the paths and the options. With no options, the launcher does this. */
export function snippetFor(shell: string, name: string, keys: boolean): string {
  if (!/^[A-Za-z_][\w-]*$/.test(name) || name.startsWith("__cc_") || TAKEN.has(name)) {
    throw usageError(
      `--cmd takes a name of letters, digits, _ and - that the shell does not need itself, not ${JSON.stringify(name)}`,
    );
  }
  const { dialect } = SHELLS[shell] as ShellDefinition;
  const built = readFileSync(packagePath("shell", `cc-shell.${shell}`), "utf8");
  const firstLine = dialect.firstLine(quote(installPath()), quote(process.execPath), name, keys ? "1" : '""');
  return firstLine + built.slice(built.indexOf("\n"));
}
