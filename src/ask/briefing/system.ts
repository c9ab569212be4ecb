// What decides which commands work on this machine. It is found from files and PATH, without running anything.
import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import type { Environment } from "../../protocol/environment.ts";
import { clip } from "../../render/ansi.ts";
import { readSmallFile } from "../../settings/claude-files.ts";
import { realPathOf } from "../../system/files.ts";
import { findProgram } from "../../system/find-program.ts";

/** A system's own first. Debian, for one, also offers a program named pacman. */
const PACKAGE_MANAGERS = ["apt", "dnf", "yum", "zypper", "pacman", "apk", "emerge", "xbps-install", "rpm-ostree"];
/** These go beside any system's own. */
const ADDED_MANAGERS = ["brew", "port", "nix"];
const LONGEST_NAME = 50;

let known: { path: string; description: string } | undefined;

export function platformName(): string {
  return process.platform === "darwin" ? "macOS" : "Linux";
}

/** Such as "Debian GNU/Linux 12 (bookworm), with apt and GNU tools". */
export function describeSystem({ variables: { PATH: path = "" } }: Environment): string {
  if (known?.path !== path) known = { path, description: describeSystemAt("/", path) };
  return known.description;
}

export function describeSystemAt(root: string, path: string): string {
  const isThere = (name: string): boolean => findProgram(name, path) !== undefined;
  const own = process.platform === "darwin" ? undefined : PACKAGE_MANAGERS.find(isThere);
  const managers = [own, ADDED_MANAGERS.find(isThere)].filter(Boolean).join(", ");
  return `${clip(nameOfSystem(root), LONGEST_NAME)}, with ${managers && `${managers} and `}${toolsOn(path)} tools`;
}

function nameOfSystem(root: string): string {
  const read = (path: string): string => readSmallFile(join(root, path));
  if (process.platform === "darwin") {
    const list = read("System/Library/CoreServices/SystemVersion.plist");
    return `macOS ${/<key>ProductVersion<\/key>\s*<string>([\d.]+)/.exec(list)?.[1] ?? ""}`.trim();
  }
  const release = parseEnv(read("etc/os-release") || read("usr/lib/os-release")) as Record<string, string | undefined>;
  return release.PRETTY_NAME || release.NAME || platformName();
}

/** sed stands for them all, since it is where they differ most. Homebrew's GNU sed is a link to gsed. */
function toolsOn(path: string): string {
  const found = findProgram("sed", path);
  const sed = (found && realPathOf(found)) ?? "";
  if (/^(busy|toy)box/.test(basename(sed))) return "BusyBox";
  return process.platform === "darwin" && !/gsed$|gnu-?sed/.test(sed) ? "BSD" : "GNU";
}
