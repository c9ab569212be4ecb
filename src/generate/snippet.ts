import { SNIPPET_VERSION } from "../helper/shell-request.ts";
import { SETTING_VARIABLES } from "../settings/definitions.ts";
import { usageError } from "../system/failure.ts";
import { quote, renderTemplate } from "./templates.ts";

export interface SnippetOptions {
  shell: "zsh" | "bash";
  name: string;
  keys: boolean;
  /** Without it, the snippet finds the package from its own file. */
  location?: { home: string; node: string };
}

const OWN_LOCATION = {
  zsh: '__cc_home="${${(%):-%x}:A:h:h}" __cc_node=""',
  bash: '__cc_home=${BASH_SOURCE[0]%cc-shell.bash}.. __cc_node=""',
};

/** Words of the shells, and commands that the snippet itself runs. */
const TAKEN = new Set(
  `alias always autoload bindkey break builtin case cc_close cc_open cc-shell command compdef continue coproc declare do done elif
  else emulate end esac eval exec exit export fi for foreach function if in local nocorrect noglob repeat return select set setopt
  shift shopt sysopen sysread then time typeset unset until whence while zle zmodload`.split(/\s+/),
);

export function generateSnippet({ shell, name, keys, location }: SnippetOptions): string {
  if (!/^[A-Za-z_][\w-]*$/.test(name) || name.startsWith("__cc_") || TAKEN.has(name)) {
    throw usageError(
      `--cmd takes a name of letters, digits, _ and - that the shell does not need itself, not ${JSON.stringify(name)}`,
    );
  }
  const view = {
    shell,
    name,
    keys,
    version: SNIPPET_VERSION,
    // The first line, which the launcher replaces in the default snippets.
    location: location ? `__cc_home=${quote(location.home)} __cc_node=${quote(location.node)}` : OWN_LOCATION[shell],
    variables: [...SETTING_VARIABLES, "TERM", "NO_COLOR"].map((variable) => ({ name: variable })),
    findProgram: shell === "zsh" ? "whence -p" : "\\type -P",
    helperDied: "the helper died during this question, which was not sent again; the conversation is kept",
  };
  if (shell === "bash") return renderTemplate("bash", view);
  const body = renderTemplate("partials/zsh-body", view);
  if (body.includes("'")) throw new Error("the zsh body stands between single quotes, and must have none");
  return renderTemplate("zsh", { ...view, body });
}
