// The default tools read any file, and piped text can tell claude which.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { claudeHome } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { namesIn } from "../system/files.ts";
import { expandPath, homeDirectory } from "./paths.ts";

/** Files and folders below the home directory. */
const WELL_KNOWN = `.gnupg/private-keys-v1.d .gnupg/secring.gpg .password-store .local/share/keyrings Library/Keychains
  .aws/credentials .aws/sso .aws/cli/cache .azure .config/gcloud .kube/config .docker/config.json .vault-token
  .terraform.d/credentials.tfrc.json .config/sops/age .config/rclone/rclone.conf .netrc .git-credentials
  .config/git/credentials .config/gh/hosts.yml .npmrc .pypirc .cargo/credentials .cargo/credentials.toml
  .gem/credentials .pgpass .my.cnf`.split(/\s+/);
/** A key can have any name, so all in ~/.ssh counts but these. */
const PUBLIC_IN_SSH = /^(config|known_hosts|authorized_keys)|\.pub$/;

/** The commands that claude runs unasked inside its directory, and that can print a file which they do not name. */
const READERS =
  `cat head tail grep egrep fgrep rg diff cmp comm sed awk sort uniq cut paste tr nl tac rev od hexdump xxd
  strings base64 jq column fold fmt expand unexpand pr xargs git:grep git:diff`.split(/\s+/);

/** Those that are kept from claude. `chosen` are the tools that the user named, which reach what they name. */
export function guardedPaths(chosen: string, cwd: string, env: Environment): string[] {
  if (/\b(Read|Grep)(?![\w(])/.test(chosen)) return [];
  const named = Array.from(chosen.matchAll(/\b(?:Read|Grep)\(([^)*]*)(\*?)/g), ([, start = "", glob]) => {
    const path = expandPath(
      start.replace(/^\/\/?/, (slashes) => (slashes === "/" ? "./" : "/")),
      cwd,
      env,
    );
    return (candidate: string) => (glob ? candidate.startsWith(path) : candidate === path);
  });
  return credentialPaths(env).filter((path) => !named.some((covers) => covers(path)));
}

/** The commands that could print one of them, and so need approval. */
export function guardedCommands(paths: string[], cwd: string, allowedTools: string): string[] {
  if (!paths.some((path) => path.startsWith(join(cwd, "/")))) return [];
  return READERS.map((name) => name.replace(":", " ")).filter(
    (command) => !RegExp(`\\bBash(?!\\()|Bash\\(${command}\\b`).test(allowedTools),
  );
}

/** Those that exist, each also by its real path. */
function credentialPaths(env: Environment): string[] {
  const home = homeDirectory(env);
  // Joined once, since this runs for each question.
  const root = join(home, "/");
  const keys = namesIn(join(home, ".ssh")).filter((name) => !PUBLIC_IN_SSH.test(name));
  const paths = [...keys.map((name) => `.ssh/${name}`), ...WELL_KNOWN].map((path) => root + path);
  const found = [...paths, join(claudeHome(env), ".credentials.json")].filter((path) => existsSync(path));
  return [...new Set(found.flatMap((path) => [path, realpathSync.native(path)]))];
}
