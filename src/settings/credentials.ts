// The default tools read any file, and piped text can tell claude which.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { asPattern } from "../claude/settings.ts";
import { claudeHome } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { namesIn } from "../system/files.ts";
import { homeDirectory } from "./paths.ts";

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

export interface CredentialRules {
  deny: string[];
  ask: string[];
}

export function credentialRules(cwd: string, env: Environment, allowedTools: string): CredentialRules {
  const paths = credentialPaths(env);
  // Older releases hide a file from a search outside their directory only by a rule that starts with **.
  const deny = paths.map(asPattern).flatMap((path) => [`Read(/${path})`, `Read(**${path})`]);
  const withinReach = paths.some((path) => path.startsWith(join(cwd, "/")));
  const allowed = (command: string): boolean => RegExp(`\\bBash(?!\\()|Bash\\(${command}\\b`).test(allowedTools);
  const commands = withinReach ? READERS.map((name) => name.replace(":", " ")) : [];
  return { deny, ask: commands.filter((command) => !allowed(command)).map((command) => `Bash(${command}:*)`) };
}

/** Whether a list that the user gave asks for them. */
export function reachesCredentials(tools: string): boolean {
  return (
    /\b(Read|Grep)(?![\w(])/.test(tools) ||
    [".ssh", ".aws", ".gnupg", ...WELL_KNOWN].some((path) => tools.includes(path))
  );
}

/** Those that exist, each also by its real path. */
function credentialPaths(env: Environment): string[] {
  const home = homeDirectory(env);
  const keys = namesIn(join(home, ".ssh")).filter((name) => !PUBLIC_IN_SSH.test(name));
  const paths = [...keys.map((name) => `.ssh/${name}`), ...WELL_KNOWN].map((path) => join(home, path));
  const found = [...paths, join(claudeHome(env), ".credentials.json")].filter((path) => existsSync(path));
  return [...new Set(found.flatMap((path) => [path, realpathSync.native(path)]))];
}
