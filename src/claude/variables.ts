// Which changes of the environment a claude that has started can take.
import { namesChanged } from "../protocol/environment.ts";
import { environmentFor, type Launch, usesOurEnvFile } from "./launch.ts";

/** What claude itself, its runtime or the programs that it runs for itself may have read by now. */
const READ_BY_CLAUDE = new RegExp(
  `^(${[
    "_?(ANTHROPIC|CLAUDE).*|(BASH|MCP|API|MAX|DISABLE|ENABLE|USE|FORCE|FALLBACK|IS|SLASH|TASK|BUGHUNTER|OTEL)_.*",
    "(AWS|GOOGLE|GCLOUD|GCP|CLOUDSDK|CLOUD_ML|VERTEX|AZURE)_.*|.*_PROXY|.*(_CA_|CERT).*",
    "(BUN|LD|DYLD|UV_THREADPOOL|SSL|OPENSSL|XDG|LC|RIPGREP)_.*|NODE_(OPTIONS|TLS_.*|DEBUG)",
    "GIT_(DIR|WORK_TREE|CONFIG.*)|GITHUB_ACTIONS",
    "HOME|USER|SHELL|ZDOTDIR|TMPDIR|TMP|TEMP|LANG|TZ|CI|DEBUG|DO_NOT_TRACK",
  ].join("|")})$`,
  "i",
);

/** Who else has seen the environment, or will. */
export interface Audience {
  /** claude has run none of the user's commands yet. */
  nothingRan: boolean;
  /** It may have an MCP server that sees the environment. */
  hasServers: boolean;
}

/**
 * The value of the `env` setting that takes a claude from the environment of `from` to that of `to`. Undefined when
 * only a restart can.
 */
export function variablesFor(from: Launch, to: Launch, audience: Audience): Record<string, string> | undefined {
  const before = environmentFor(from);
  const after = environmentFor(to);
  const names = namesChanged(before, after);
  if (names.length === 0) return {};
  const seenByOthers = audience.hasServers || (to.runsCommands ?? "later") !== "later";
  const isFixed = (name: string): boolean =>
    READ_BY_CLAUDE.test(name) || !/^[a-z_]\w*$/i.test(name) || Boolean(to.overriddenVariables?.includes(name));
  if ((seenByOthers && !audience.nothingRan) || names.some(isFixed)) return undefined;

  // The setting cannot unset, and the Bash tool keeps its first PATH. Our file mends both, but for that tool alone.
  const lost = names.filter((name) => !(name in after));
  const needsFile = lost.length > 0 || (names.includes("PATH") && !audience.nothingRan);
  if (needsFile && (!usesOurEnvFile(from) || audience.hasServers)) return undefined;
  // claude runs git for itself.
  if (lost.some((name) => /^(GIT_|PATH$)/.test(name))) return undefined;
  return {
    ...Object.fromEntries(names.map((name) => [name, after[name] ?? ""])),
    ...(usesOurEnvFile(from) && names.includes("PATH") && { __cc_path: after.PATH }),
  };
}

/** For shell/before-bash-tool.sh: those of `given` that `launch` no longer has. */
export function unsetList(given: Record<string, string>, launch: Launch): string {
  const present = environmentFor(launch);
  const lost = Object.keys(given).filter((name) => !(name in present) && !name.startsWith("__cc_"));
  return lost.map((name) => `${name} `).join("");
}
