import { join } from "node:path";
import * as z from "zod/mini";
import { appendLines, readIfPresent } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { STATE_VERSION } from "../system/state-files.ts";
import { type Change, changedFiles, changeSchema, type Omission, omissionSchema } from "./changes.ts";

const changes = z.array(changeSchema);
const questions = z.array(z.string());

const entrySchema = z.discriminatedUnion("kind", [
  /** What the tools of one span did, in the turn of the question with that uuid. */
  z.object({
    kind: z.literal("tools"),
    question: z.string(),
    began: z.number(),
    changes,
    omissions: z.array(omissionSchema),
    gap: z.optional(z.string()),
  }),
  /** /undo took these back and left their files, when the conversation had had so many turns. */
  z.object({ kind: z.literal("undo"), questions, turns: z.number() }),
  /** The same for /retry, whose question then takes that work over. */
  z.object({ kind: z.literal("retry"), questions, turns: z.number() }),
  z.object({ kind: z.literal("rewind"), questions, changes }),
  /** It reverses the last rewind that has not been reversed yet. */
  z.object({ kind: z.literal("redo"), changes }),
]);
type Entry = z.infer<typeof entrySchema>;
type Rewind = Extract<Entry, { kind: "rewind" }>;

/** What one or more exchanges did to files. */
export interface Work {
  questions: string[];
  /** When its first tool ran. */
  began: number;
  changes: Change[];
  omissions: Omission[];
  gaps: string[];
}

export function addToJournal(directory: string, entry: Entry): void {
  appendLines(journalIn(directory), `${JSON.stringify({ version: STATE_VERSION, ...entry })}\n`);
}

function journalIn(directory: string): string {
  return join(directory, "journal.jsonl");
}

/** All that a conversation has done to files, in order. */
export class Journal {
  private readonly entries: Entry[];
  /** Those that /redo has not reversed, the oldest first. */
  readonly rewinds: Rewind[] = [];

  constructor(directory: string) {
    const lines = readIfPresent(journalIn(directory))?.split("\n") ?? [];
    this.entries = lines.flatMap((line) => entrySchema.safeParse(parseJson(line)).data ?? []);
    for (const entry of this.entries) {
      if (entry.kind === "rewind") this.rewinds.push(entry);
      else if (entry.kind === "redo") this.rewinds.pop();
    }
  }

  /** That of an exchange, with that of the tries whose place it took. `turns` has the uuid of each turn's question. */
  workOfExchange(uuids: string[], turns: (string | undefined)[]): Work {
    const retries = this.entries.filter((entry) => entry.kind === "retry");
    const replaced = retries.flatMap((retry) => (uuids.includes(turns[retry.turns] ?? "") ? retry.questions : []));
    return this.workOf([...replaced, ...uuids]);
  }

  /** Without what has been rewound. */
  workOf(wanted: string[]): Work {
    const open = new Set(wanted);
    for (const question of this.rewinds.flatMap((rewind) => rewind.questions)) open.delete(question);
    const spans = this.entries.filter((entry) => entry.kind === "tools").filter(({ question }) => open.has(question));
    return {
      questions: [...new Set(spans.map(({ question }) => question))],
      began: spans[0]?.began ?? Infinity,
      changes: spans.flatMap((span) => span.changes),
      omissions: [...new Map(spans.flatMap((span) => span.omissions).map((one) => [one.file, one])).values()],
      gaps: [...new Set(spans.flatMap(({ gap }) => gap ?? []))],
    };
  }

  /** With the rewinds, each of which cancels the changes that it took back. */
  get whole(): Work {
    const changes = this.entries.flatMap((entry) => ("changes" in entry ? entry.changes : []));
    return { ...this.workOf(this.questions), changes };
  }

  /** That of the last exchange that changed files, or else whatever can be said of the conversation. */
  get latest(): Work {
    for (const question of this.questions.reverse()) {
      const work = this.workOf([question]);
      if (changedFiles(work.changes).length + work.omissions.length > 0) return work;
    }
    return this.workOf(this.questions);
  }

  /** That of the exchanges which /undo has taken back since the last question. */
  leftByUndo(turns: number): Work {
    const undos = this.entries.filter((entry) => entry.kind === "undo").filter((undo) => undo.turns === turns);
    return this.workOf(undos.flatMap((undo) => undo.questions));
  }

  private get questions(): string[] {
    return [...new Set(this.entries.flatMap((entry) => (entry.kind === "tools" ? entry.question : [])))];
  }
}
