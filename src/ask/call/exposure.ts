// Tells the user's own words from the text that came with them, which may hold someone else's instructions.
import type { Launch } from "../../claude/launch.ts";
import type { Message } from "../../claude/message.ts";
import { mayOverflow } from "../../input/fit.ts";
import { expandPath } from "../../settings/paths.ts";
import { holdsHome } from "../../settings/project.ts";
import { realPathOf } from "../../system/files.ts";
import { isBatch } from "../options/parse.ts";
import type { Call } from "./call.ts";

const MOST_CANDIDATES = 200;
const LONGEST_PATH = 1024;
const QUOTED_OR_BARE = /"([^"\n]+)"|`([^`\n]+)`|(?<!\w)'([^'\n]+)'|((?:\\ |[^\s"`])+)/g;
/** These stand in prose more often than for a folder. */
const PUNCTUATION = /^[/.]*$/;

/** It also lets claude read the question's own text from a file, where that may be needed. */
export function withExposure(launch: Launch, call: Call, message: Message): Launch {
  if (launch.leanPrompt !== undefined) return launch;
  const folders = needsInputFolder(call, message) ? [call.inputs.root] : [];
  const namedPaths = [...pathsNamedIn(call, launch), ...folders];
  const inputFolders = [...(launch.inputFolders ?? []), ...folders];
  return { ...launch, inputFolders, exposure: { holdsData: bringsData(call, message), namedPaths } };
}

export function needsInputFolder({ inputs }: Call, message: Message): boolean {
  return inputs.isInUse || mayOverflow(message);
}

function bringsData({ words, options }: Call, { text, literal, attachments, resent = [] }: Message): boolean {
  const attached = attachments.some((one) => one.kind !== "text" || one.tag !== "system-reminder");
  const isPiped = isBatch(options) || words.join("").trim() === "";
  return attached || isPiped || resent.length > 0 || (!literal && /(^|\s)@\S/.test(text));
}

/** The home directory and those above it are left out, since a passing mention of one would open nearly everything. */
function pathsNamedIn({ words, options }: Call, { cwd, env }: Launch): string[] {
  const inProse = words.flatMap((word) =>
    Array.from(word.matchAll(QUOTED_OR_BARE), ([, double, ticked, single, bare]) => [
      double ?? ticked ?? single ?? [],
      bare ? [bare, withoutPunctuation(bare)].map((name) => name.replaceAll("\\ ", " ")) : [],
    ]).flat(2),
  );
  // In a project, a name with no slash is of a file that claude may read anyway.
  const everyNameCounts = holdsHome(cwd, env);
  return [...new Set([...(options.file ?? []), ...words, ...inProse])]
    .filter((name) => (everyNameCounts || name.includes("/")) && name.length < LONGEST_PATH && !PUNCTUATION.test(name))
    .slice(0, MOST_CANDIDATES)
    .flatMap((name) => realPathOf(expandPath(name.replace(/^\$HOME\//, "~/"), cwd, env)) ?? [])
    .filter((path) => !holdsHome(path, env));
}

/** As in "(see @~/notes.txt:12)?". */
function withoutPunctuation(word: string): string {
  return word
    .slice(0, LONGEST_PATH)
    .replace(/^[@(<['‘“]+/, "")
    .replace(/(:\d+){0,2}[)>\]'’”.,;:!?]{0,4}$/, "");
}
