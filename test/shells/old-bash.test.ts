// No bash 3.2 can be installed for the tests, and a newer one accepts all that it lacks. So we look for that here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPO } from "../support/sandbox.mjs";

/** From the NEWS of bash 4.0 to 5.2, each with an example. These stop bash 3.2 even in code that it does not run. */
const GRAMMAR = [
  [/(^|[;&|{]\s*)coproc\b/, "coproc x { :; }"],
  [/;;?&(?!&)/, "a) : ;& b) : ;;&"],
  [/(?<![\\|])\|&|&>>/, "a |& b"],
  [/(\[\[|&&|\|\||!) -[vR] /, "[[ -v name ]]"],
  [/[})]\s+\{\w+\}[<>]/, "{ :; } {fd}>&-"],
  [/\[\[ [^"']*[=!]= [^\s"']*(?<!\$)[?*+@!]\(/, "[[ a == @(a|b) ]]"],
  [/\$\(\s*case\b/, "$(case a in a) ;; esac)"],
];

const FEATURES = [
  [/\blocal -(\s|$)/, "local -"],
  [/\b(declare|local|typeset) -\w*[Aglnu]/, "declare -gA map"],
  [/\b(mapfile|readarray|BASHOPTS|EPOCH\w+|READLINE_\w+|SRANDOM)\b/, "mapfile lines"],
  [/\$\{?BASHPID(?!:-)/, "$BASHPID"],
  [/\$\{\w+(\[.*?\])?(@[A-Za-z]|\^|,)/, "${name@P}"],
  [/\[-\d+\]|\$\{\w+:[^}]*:-\d/, "${list[-1]}"],
  [/(^|\s)\{\w+\}[<>]/, "exec {fd}>&-"],
  [/\bread\b[^;|&]* -(\w*[Ni]\b|t ?0)/, "read -r -N 5"],
  [/%\(.*\)T/, "printf %(%s)T"],
  [/\bwait -[npf]/, "wait -n"],
  [/\bcompopt\b(?!.*2>\/dev\/null)/, "compopt -o nospace"],
  [/\$'[^']*\\[uU]/, "$'\\u00e9'"],
];

/** Lines without comments, and without code that is quoted for eval. */
function matching(rules, file) {
  const lines = readFileSync(join(REPO, file), "utf8").split("\n");
  const code = lines.map((line) => line.replace(/(^|\s)# .*/, "").replace(/eval '[^']*'/g, "eval"));
  return code.filter((line) => rules.some(([pattern]) => pattern.test(line)));
}

test("each pattern finds its example", () => {
  for (const [pattern, example] of [...GRAMMAR, ...FEATURES]) expect(example).toMatch(pattern);
});

test("the bash snippet has no grammar that bash 3.2 would stop at, on its way to the part for it", () => {
  expect(matching(GRAMMAR, "shell/cc-shell.bash")).toEqual([]);
});

test.each([
  "shell/cc-shell.bash3",
  "shell/recorder.bash",
  "shell/completions/cc-shell.bash",
  "cc-shell.plugin.sh",
  "bin/cc-shell",
])("%s uses nothing that is newer than bash 3.2", (file) =>
  expect(matching([...GRAMMAR, ...FEATURES], file)).toEqual([]),
);
