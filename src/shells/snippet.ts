import { FRAME } from "../protocol/frames.ts";
import { SECRET_NAME_PARTS, SNIPPET_VERSION } from "../protocol/shell-request.ts";
import { FLAG_FILES } from "../runtime/directory.ts";
import { SETTING_VARIABLES } from "../settings/definitions.ts";
import { usageError } from "../system/failure.ts";
import { SHELLS } from "./table.ts";
import { quote, renderTemplate } from "./templates.ts";

export interface SnippetOptions {
  shell: string;
  name: string;
  keys: boolean;
  /** Without it, the snippet finds the package from its own file. */
  location?: { home: string; node: string };
  /** It is part of another shell's snippet, which has set the location. */
  embedded?: true;
}

/** Words of the shells, and commands that the snippet itself runs. */
const TAKEN = new Set(
  `abbr alias always and argparse autoload begin bind commandline complete contains count functions math not or read source
  status string switch test type bindkey break builtin case cc_close cc_open cc-shell command compdef continue coproc declare do done elif
  else emulate end esac eval exec exit export fi for foreach function if in local nocorrect noglob repeat return select set setopt
  shift shopt sysopen sysread then time typeset unset until whence while zle zmodload`.split(/\s+/),
);

export function generateSnippet({ shell, name, keys, location, embedded }: SnippetOptions): string {
  if (!/^[A-Za-z_][\w-]*$/.test(name) || name.startsWith("__cc_") || TAKEN.has(name)) {
    throw usageError(
      `--cmd takes a name of letters, digits, _ and - that the shell does not need itself, not ${JSON.stringify(name)}`,
    );
  }
  const definition = SHELLS[shell];
  if (!definition) throw usageError(`there is no snippet for ${shell}`);
  const { resident, older, findProgram, readClock } = definition;
  const view = {
    shell,
    name,
    keys: keys && !definition.bindsNoKeys,
    version: SNIPPET_VERSION,
    // The first line, which the launcher replaces in the default snippets.
    location: location
      ? definition.location(quote(location.home), quote(location.node))
      : definition.location(definition.ownHome, '""'),
    variables: [...SETTING_VARIABLES, "TERM", "NO_COLOR"].map((variable) => ({ name: variable })),
    secretNameParts: SECRET_NAME_PARTS,
    secretNames: SECRET_NAME_PARTS.join("|"),
    resident,
    findProgram,
    readClock,
    // Quoted and without its comments, so that a newer shell spends little time on it.
    older: older && quote(generateSnippet({ shell: older, name, keys, embedded: true }).replace(/^ *(#.*)?\n/gm, "")),
    embedded,
    frame: FRAME,
    flagFile: FLAG_FILES,
    evaluated: () => evaluated,
  };
  return renderTemplate(`${shell}/snippet`, view);
}

/** Code that is parsed only when it is reached, under the options that are set by then. */
function evaluated(template: string, render: (template: string) => string): string {
  const code = render(template);
  if (code.includes("'")) throw new Error("this part of the snippet stands between single quotes, and must have none");
  return `\\builtin eval '\n${code}'\n`;
}
