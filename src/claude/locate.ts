// Where claude is when it is not on PATH.
import { basename, dirname, isAbsolute, join } from "node:path";
import { namesIn } from "../system/files.ts";
import { findProgram } from "../system/find-program.ts";
import { isOlder } from "../system/versions.ts";

type Variables = Record<string, string | undefined>;

/** The last search: each question looks claude up, and this one reads directories. */
let last: { key: string; path: string } | undefined;

/** Where claude's installers put it, then under the Nodes of version managers, then beside the Node that runs us. */
export function claudeOffPath(variables: Variables, node = process.execPath): string | undefined {
  const { HOME: home = "" } = variables;
  const fixed = [join(home, ".local/bin"), join(variables.CLAUDE_CONFIG_DIR || join(home, ".claude"), "local")];
  const installed = firstIn([...fixed, join(home, ".claude/local")]);
  if (installed) return installed;
  const managers = managersOf(variables);
  const key = [node, ...managers.flat()].join("\0");
  if (last?.key === key && findProgram(last.path)) return last.path;
  const path = firstIn([...managers.flatMap(newestFirst), dirname(node)]);
  last = path ? { key, path } : undefined;
  return path;
}

/**
 * The program that an alias for claude names. The alias is only read, never run: its arguments are left out, and one
 * that runs claude through another program names none.
 */
export function claudeOfAlias(alias: string, { HOME: home, PATH: path }: Variables): string | undefined {
  // bash 3.2 and fish can only print the whole definition.
  const text = alias
    .trim()
    .replace(/^alias claude[= ]('?)(.*)\1$/s, (_, __, body: string) => body.replaceAll("'\\''", "'"));
  const [, word = "", rest] = /^((?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+)(\s.*)?$/s.exec(text) ?? [];
  const program = word.replace(/'([^']*)'|"([^"]*)"|\\(.)|^~(?=\/)|\$HOME\b|\$\{HOME\}/g, (_, ...groups: unknown[]) => {
    const [single, double, escaped] = groups as (string | undefined)[];
    return single ?? escaped ?? double?.replace(/\$HOME\b|\$\{HOME\}/g, () => home ?? "") ?? home ?? "";
  });
  if (!program || (rest && basename(program) !== "claude")) return undefined;
  // A relative path would run whatever the directory of the question holds.
  return isAbsolute(program) || !program.includes("/") ? findProgram(program, path) : undefined;
}

/** For each, the directory that has a folder for each version, and the way from such a folder to its programs. */
function managersOf(variables: Variables): [versions: string, bin: string][] {
  const at = (name: string, standard: string): string => variables[name] || join(variables.HOME ?? "", standard);
  const data = at("XDG_DATA_HOME", ".local/share");
  const fnm = [at("FNM_DIR", ".fnm"), join(data, "fnm"), join(variables.HOME ?? "", "Library/Application Support/fnm")];
  return [
    [join(at("NVM_DIR", ".nvm"), "versions/node"), "bin"],
    [join(data, "nvm"), "bin"],
    ...fnm.map((root): [string, string] => [join(root, "node-versions"), "installation/bin"]),
    [join(at("ASDF_DATA_DIR", ".asdf"), "installs/nodejs"), "bin"],
    [join(variables.MISE_DATA_DIR || join(data, "mise"), "installs/node"), "bin"],
    [join(at("NODENV_ROOT", ".nodenv"), "versions"), "bin"],
    [join(at("VOLTA_HOME", ".volta"), "tools/image/packages/@anthropic-ai"), "bin"],
    [join(at("VOLTA_HOME", ".volta"), "tools/image/node"), "bin"],
  ];
}

function newestFirst([versions, bin]: [string, string]): string[] {
  const names = isAbsolute(versions) ? namesIn(versions) : [];
  return names.sort((a, b) => (isOlder(a, b) ? 1 : -1)).map((name) => join(versions, name, bin));
}

function firstIn(directories: string[]): string | undefined {
  for (const directory of directories) {
    const path = isAbsolute(directory) && findProgram(join(directory, "claude"));
    if (path) return path;
  }
  return undefined;
}
