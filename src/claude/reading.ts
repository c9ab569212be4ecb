// What the default tools may read without approval. Text that the user did not write can tell claude what to read, so
// claude is started with reading allowed only in its directory, and our hook allows the rest where that is safe.
import { dirname, join, resolve } from "node:path";
import { isWithin, realPathOf } from "../system/files.ts";
import type { Launch } from "./launch.ts";
import { asPattern } from "./settings.ts";
import { claudeHome, folderFor } from "./transcript.ts";

export const READING_TOOLS = ["Read", "Grep", "Glob"];

/** Whose words a question or a conversation holds. */
export interface Exposure {
  /** It has piped, attached or captured text. */
  holdsData: boolean;
  /** The real paths of the files and folders that the user's own words named. */
  namedPaths: string[];
}

const NAMED_PATHS_KEPT = 100;
/** In claude's config directory. A skill does not work without the files beside it. */
const SKILL_FOLDERS = ["skills", "plugins/cache"];

export function joinExposures(earlier: Exposure | undefined, later: Exposure | undefined): Exposure {
  const paths = new Set([earlier, later].flatMap((one) => one?.namedPaths ?? []));
  return {
    holdsData: Boolean(earlier?.holdsData || later?.holdsData),
    namedPaths: [...paths].slice(-NAMED_PATHS_KEPT),
  };
}

/** claude has Grep and Glob only if the list names them, so they stay in it, with a path. */
export function withLocalReading(tools: string): string {
  return tools.replace(/\b(Read|Grep|Glob)\b/g, "$1(./**)");
}

/** For a claude without our hook: the rules that allow what the hook would. */
export function readingRulesFor(launch: Launch): string[] {
  if (!launch.hasDefaultTools) return [];
  if (!launch.exposure?.holdsData) return READING_TOOLS;
  return openPlaces(launch).flatMap((path) => [`Read(/${asPattern(path)})`, `Read(/${asPattern(path)}/**)`]);
}

export interface ReadRequest {
  /** Where claude is just now. */
  cwd: string;
  name: string;
  input: Record<string, unknown>;
}

/** Undefined leaves it to claude, which reads in its own directory, follows the user's rules, and asks about the rest. */
export function verdictOnReading(request: ReadRequest, launch: Launch): "allow" | "ask" | undefined {
  if (!launch.hasDefaultTools || !READING_TOOLS.includes(request.name)) return undefined;
  const target = targetOf(request, launch);
  const isIn = (place: string): boolean => target !== undefined && isWithin(target, place);
  const home = realPathOf(claudeHome(launch.env)) ?? claudeHome(launch.env);
  const isOpen = (): boolean => [...openPlaces(launch), ...SKILL_FOLDERS.map((name) => join(home, name))].some(isIn);
  if (!launch.exposure?.holdsData || isOpen()) return isIn(launch.cwd) ? undefined : "allow";

  // In the home directory, what claude would read by itself is all that the user has.
  const isGranted = /\b(Read|Grep|Glob)\b/.test(launch.granted ?? "");
  // It reads its own plans and long outputs back from these folders.
  const isClaudes = [join(home, "plans"), folderFor(launch.cwd, home)].some(isIn);
  return isIn(launch.cwd) && !isGranted && !isClaudes ? "ask" : undefined;
}

function openPlaces({ project, exposure }: Launch): string[] {
  return [project?.() ?? [], exposure?.namedPaths ?? []].flat();
}

/** The real path of the file, or of the folder where a search begins. Undefined if there is none. */
function targetOf({ cwd, name, input }: ReadRequest, { env }: Launch): string | undefined {
  const pattern = name === "Glob" && typeof input.pattern === "string" ? input.pattern.trim() : "";
  const fixedStart = /[*?[{]/.test(pattern) ? dirname(pattern.replace(/[*?[{].*/s, "x")) : pattern;
  const given = /^[/~]/.test(pattern) ? fixedStart : name === "Read" ? input.file_path : input.path;
  const typed = typeof given === "string" ? given.trim() : "";
  const path = resolve(
    cwd,
    typed.replace(/^~(?=\/|$)/, () => env.variables.HOME ?? "~"),
  );
  return pattern.includes("..") ? undefined : realPathOf(path);
}
