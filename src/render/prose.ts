import { cellsOf, clip } from "./ansi.ts";

/** Such as "1 turn" and "3 turns". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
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

/** A tool's line. The title is cut where need be, so that the line always ends in its outcome. */
export function lineOf(title: string, ending: string, columns: number): string {
  const end = ` → ${ending}`;
  return clip(`· ${title}`, columns - cellsOf(end) - 1) + end;
}
