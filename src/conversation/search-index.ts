import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Digest, digestOf } from "../claude/digest.ts";
import { appendLines, bytesOf, stampOf, writeAtomically } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { STATE_VERSION } from "../system/state-files.ts";
import type { Listed } from "./listing.ts";

const HEADING = new RegExp(`^\\{"version":${STATE_VERSION},"id":"([\\w-]+)","stamp":"([^"]*)"`);
/** Searching a transcript of this size as it is costs less than making its digest. */
const SMALL_BYTES = 32 * 1024;
const MOST_OUTDATED_LINES = 100;

/**
 * The digests of transcripts, one on each line. A transcript of a single question has over 100 KB, so thousands
 * cannot be read for each search. It is a cache: what is missing or damaged is made again.
 */
export class SearchIndex {
  private readonly path: string;
  private readonly lines = new Map<string, { stamp: string; line: string }>();
  private readonly added: string[] = [];
  private outdated = 0;

  constructor(stateDirectory: string) {
    this.path = join(stateDirectory, "search-index.jsonl");
    try {
      for (const line of readFileSync(this.path, "utf8").split("\n")) {
        const [, id, stamp = ""] = HEADING.exec(line) ?? [];
        if (id && line.endsWith("}")) this.put(id, stamp, line);
      }
    } catch {
      // There is none yet.
    }
  }

  /** Undefined if one of the patterns, which are for JSON text, is nowhere in it. That spares parsing it. */
  digestOf({ id, files }: Listed, patterns: RegExp[]): Digest | undefined {
    const stamp = files.map(stampOf).join(" ");
    const known = this.lines.get(id);
    if (known?.stamp === stamp) {
      if (!patterns.every((pattern) => pattern.test(known.line))) return undefined;
      const digest = parseJson(known.line) as Digest | undefined;
      if (Array.isArray(digest?.said)) return digest;
    }
    const parts = files.map(bytesOf);
    const lacks = (pattern: RegExp): boolean =>
      parts.every((part) => part.length < SMALL_BYTES && !pattern.test(part.toString()));
    if (patterns.some(lacks)) return undefined;
    const digest = digestOf(parts);
    const line = JSON.stringify({ version: STATE_VERSION, id, stamp, ...digest });
    this.put(id, stamp, line);
    this.added.push(line);
    return digest;
  }

  /** Keeps no word of a conversation that is gone. */
  save(isKept: (id: string) => boolean): void {
    const kept = [...this.lines].flatMap(([id, { line }]) => (isKept(id) ? `${line}\n` : []));
    try {
      if (kept.length < this.lines.size || this.outdated > MOST_OUTDATED_LINES)
        writeAtomically(this.path, kept.join(""));
      else if (this.added.length > 0) appendLines(this.path, `${this.added.join("\n")}\n`);
    } catch {
      // The next search is slower.
    }
  }

  forget(id: string): void {
    this.save((other) => other !== id);
  }

  private put(id: string, stamp: string, line: string): void {
    if (this.lines.has(id)) this.outdated++;
    this.lines.set(id, { stamp, line });
  }
}
