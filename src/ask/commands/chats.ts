import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Digest } from "../../claude/digest.ts";
import { claudeHome } from "../../claude/transcript.ts";
import { isWorthListing, type Listed, listConversations } from "../../conversation/listing.ts";
import { SearchIndex } from "../../conversation/search-index.ts";
import type { Outcome } from "../../protocol/request.ts";
import { cellsOf, clip } from "../../render/ansi.ts";
import { ageOf, withTilde } from "../../render/prose.ts";
import { homeDirectory, stateDirectory } from "../../settings/paths.ts";
import type { Call } from "../call/call.ts";
import { realDirectoryOf } from "../call/choices.ts";
import { show } from "./show.ts";

const UNNAMED_LISTED = 50;
/** On a terminal, so that the newest stays in sight. */
export const LINES_SHOWN = 20;
/** In fewer columns the directory is left out. */
const NARROW = 60;
const SLICE_MS = 50;

export interface Chat extends Listed {
  digest: Digest;
  name: string | undefined;
  cwd: string | undefined;
  current: boolean;
  /** The line that has the most of the words. */
  match: string | undefined;
}

export async function chats(call: Call, query: string): Promise<Outcome> {
  const { screen, options } = call;
  const words = query.split(/\s+/).filter(Boolean);
  const { found, more } = await findChats(call, words);
  const shown =
    screen.display.stdoutIsTerminal && !options.json ? found.slice(0, LINES_SHOWN / (query ? 2 : 1)) : found;
  const columns = screen.display.stdoutIsTerminal ? screen.display.columns : 80;
  const lines = rowsFor(call, shown, columns).flatMap((row, index) => {
    const { match } = shown[index] ?? {};
    return match ? [row, `    ${clip(around(match, words), columns - 5)}`] : row;
  });
  show(call, shown.map(dataOf), lines.join("\n"));
  if (found.length === 0)
    screen.notice(
      query
        ? `no conversation has ${words.map((word) => `"${word}"`).join(" and ")} in it`
        : "there are no conversations yet",
    );
  else if ((more || shown.length < found.length) && !options.json)
    screen.notice(`there are older ones; ${query ? "more words narrow the search" : "/chats WORDS searches them all"}`);
  return { status: 0 };
}

/** The named chats and the most recent others that have all of these words, the newest first. */
export async function findChats(call: Call, words: string[]): Promise<{ found: Chat[]; more: boolean }> {
  const { session, request, screen, signal } = call;
  const where = { home: claudeHome(request.env), cwd: realDirectoryOf(request) };
  const { conversations, exists } = await listConversations(session.catalog(request.env), where);
  const index = new SearchIndex(stateDirectory(request.env));
  const terms = words.map((word) => ({
    inText: patternFor(word),
    inJson: patternFor(JSON.stringify(word).slice(1, -1)),
  }));
  const current = session.state.conversation?.directory;
  const found: Chat[] = [];
  let unnamed = 0;
  let pausedAt = performance.now();
  for (const listed of conversations) {
    const { name, cwd = listed.store ? undefined : where.cwd } = listed.record ?? {};
    if (name === undefined && unnamed > UNNAMED_LISTED) continue;
    // The first search of many long transcripts takes seconds, and the helper has others to serve.
    if (performance.now() - pausedAt > SLICE_MS) {
      screen.status(() => "reading conversations");
      await letOthersRun();
      if (signal.aborted) break;
      pausedAt = performance.now();
    }
    const wanted = terms.filter(({ inText }) => !inText.test(name ?? ""));
    const digest = index.digestOf(
      listed,
      wanted.map(({ inJson }) => inJson),
    );
    if (!digest || !isWorthListing(listed, digest, where.cwd)) continue;
    const patterns = wanted.map(({ inText }) => inText);
    if (!patterns.every((pattern) => [digest.title, ...digest.said].some((text) => pattern.test(text)))) continue;
    if (name === undefined && ++unnamed > UNNAMED_LISTED) continue;
    const isCurrent = listed.store !== undefined && listed.store.directory === current;
    found.push({ ...listed, digest, name, cwd, current: isCurrent, match: bestLine(digest, patterns) });
  }
  index.save(exists);
  screen.status();
  signal.throwIfAborted();
  return { found, more: unnamed > UNNAMED_LISTED };
}

/** Short id, name or first question, directory and age. */
export function rowsFor({ request }: Call, list: Chat[], columns: number): string[] {
  const room = Math.min(columns, 120) - 1;
  const places = list.map(({ cwd = "" }) =>
    room < NARROW ? "" : endOf(withTilde(cwd, homeDirectory(request.env)), Math.floor(room / 4)),
  );
  const ages = list.map(({ updated }) => ageOf(updated));
  const widest = (texts: string[]): number => Math.max(0, ...texts.map(cellsOf));
  const padded = (text: string, cells: number): string => text + " ".repeat(Math.max(0, cells - cellsOf(text)));
  const titleRoom = Math.max(8, room - widest(places) - widest(ages) - 16);
  const titles = list.map(({ name, store, digest }) =>
    clip(`${name !== undefined ? `[${name}] ` : store ? "" : "(in claude) "}${digest.title}`, titleRoom),
  );
  return list.map(({ id, current }, row) => {
    const cells = [titles, places].map((column) => padded(column[row] ?? "", widest(column)));
    return `${current ? "*" : " "} ${[id.slice(0, 8), ...cells, ages[row]].join("  ")}`;
  });
}

function dataOf({ id, store, name, updated, cwd, current, digest, match }: Chat): object {
  return {
    name: name ?? null,
    conversation_id: id,
    updated: new Date(updated).toISOString(),
    turns: store && !store.record.adopted ? store.answeredTurns() : digest.questions,
    cwd: cwd ?? null,
    current,
    title: clip(digest.title, 60),
    origin: store ? "cc-shell" : "claude",
    match: match ?? null,
  };
}

function patternFor(word: string): RegExp {
  return new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
}

function bestLine({ said }: Digest, patterns: RegExp[]): string | undefined {
  let best: string | undefined = undefined;
  let most = 0;
  for (const line of patterns.length > 0 ? said.flatMap((text) => text.split("\n")) : []) {
    const count = patterns.filter((pattern) => pattern.test(line)).length;
    if (count > most) {
      best = line.trim();
      most = count;
    }
  }
  return best;
}

/** A long line, from a little before its first match. */
function around(line: string, words: string[]): string {
  const first = Math.min(...words.map((word) => line.search(patternFor(word))).filter((index) => index >= 0));
  return first > 40 ? `…${line.slice(first - 20)}` : line;
}

function endOf(path: string, cells: number): string {
  const backwards = (text: string): string => [...text].reverse().join("");
  return backwards(clip(backwards(path), cells));
}
