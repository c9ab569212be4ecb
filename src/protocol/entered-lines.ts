/** A shell keeps this many fields, which is room for sixty lines or more. */
export const LINE_FIELDS_KEPT = 600;

/** In a list of lines, this stands for one whose text the shell has left out. */
export const PRIVATE_LINE = " ";

/** What a shell saw of one line that the user entered. It judges nothing, but it leaves out the text of a private one. */
export interface EnteredLine {
  status: number;
  /** As the line editor had it. Empty if the line is private, or if this is bash and our Enter key did not see it. */
  line: string;
  /** Counts the shell's lines. */
  number?: number;
  seconds?: number;
  directory?: string;
  /** The shell itself ran `ask` during it, or our Enter key took it for a question. */
  asked?: boolean;
  /** From bash: the newest entry of the history, and whether this line `added` it. */
  history?: string;
  added?: boolean;
  /** From bash: it ended in the same word as the line before, and the history drops repeats. */
  alike?: boolean;
  /** Lines that are on the screen below it, and were no commands. */
  since?: string[];
}

/** Each line is a run of a request's fields that begins with `status`. They are named as above, but for two times. */
export function enteredLinesIn(pairs: [string, string][]): EnteredLine[] {
  const runs: { fields: Record<string, string | undefined>; since: string[] }[] = [];
  for (const [key, value] of pairs) {
    if (key === "status") runs.push({ fields: {}, since: [] });
    const run = runs.at(-1);
    if (key === "since") run?.since.push(value);
    else if (run) run.fields[key] = value;
  }
  return runs.map(({ fields: { status, line = "", number, directory, history, ...rest }, since }) => {
    const seconds = timeOf(rest.ended) - timeOf(rest.began);
    const flags = { asked: rest.asked === "1", added: rest.added === "1", alike: rest.alike === "1" };
    const numbers = { status: Number(status) || 0, number: Number(number) || undefined };
    return { ...numbers, ...flags, line, directory, history, since, seconds: seconds >= 0 ? seconds : undefined };
  });
}

/** bash writes a time with the locale's decimal mark. */
function timeOf(text = ""): number {
  return parseFloat(text.replace(",", "."));
}
