import { cellsOf, clip } from "./ansi.ts";

/** Such as "1 turn" and "3 turns". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as "340 kB" and "2.7 MB". */
export function sizeOf(bytes: number): string {
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Such as "$1.00", and for less than a dime "$0.003". */
export function dollars(usd: number): string {
  return `$${usd >= 0.1 ? usd.toFixed(2) : usd.toFixed(4).replace(/0{1,2}$/, "")}`;
}

const MINUTES_IN = { year: 525_600, month: 43_200, day: 1440, hour: 60, minute: 1 };

export function ageOf(time: number): string {
  const minutes = (Date.now() - time) / 60_000;
  const [unit, length] = Object.entries(MINUTES_IN).find(([, one]) => minutes >= one) ?? [];
  return unit && length ? `${counted(Math.floor(minutes / length), unit)} ago` : "just now";
}

export function withTilde(path: string, home: string): string {
  return `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}

/** A term, and beside it a text that is wrapped to 80 columns, or fewer. */
export function hanging(term: string, indent: number, text: string, columns = 80): string {
  const room = Math.max(10, Math.min(columns, 80) - indent);
  const lines = text.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{1,${room}}`, "gu")) ?? [];
  return term.padEnd(indent) + lines.join(`\n${" ".repeat(indent)}`);
}

/** Breaks lines between words. A word that is longer than a line, such as a path, stays whole. */
export function wrapped(text: string, columns: number): string {
  let used = 0;
  return text.replace(/\n|( *)([^ \n]+)/g, (whole, gap: string | undefined, word: string) => {
    const fits = gap === undefined || used === 0 || used + cellsOf(whole) <= columns;
    used = gap === undefined ? 0 : fits ? used + cellsOf(whole) : cellsOf(word);
    return fits ? whole : `\n${word}`;
  });
}

/** Such as "a, b, c and 4 more". */
export function named(names: string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** From `directory` if it is below that, and otherwise whole. */
export function pathFrom(directory: string, path: string): string {
  return path.startsWith(`${directory}/`) ? path.slice(directory.length + 1) : path;
}

/** A tool's line. The title is cut where need be, so that the line always ends in its outcome. */
export function lineOf(title: string, ending: string, columns: number, mark = "→ "): string {
  const end = ` ${mark}${ending}`;
  return clip(`· ${title}`, columns - cellsOf(end) - 1) + end;
}

/** mcp__tix__get is the tool get of the server tix. */
export function toolName(name: string): string {
  return name.replace(/^mcp__(.+?)__(.+)$/s, "$1: $2 (MCP)");
}
