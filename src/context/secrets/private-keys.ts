import { MASKED } from "./spans.ts";

const BOUNDARY = /-----(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** A row of a key's body, perhaps after a log's prefix. */
const BODY_ROW = /(?:^|[^\w+/=])[A-Za-z\d+/=]{40,}[\s"',]*$/;
const SHORT_ROW = /^\s*([A-Za-z\d+/=]*|(Proc-Type|DEK-Info|Version|Comment): .*)$/;

/** PEM keys, also those whose start has scrolled away, or whose end was never printed. */
export function maskPrivateKeys(text: string): string {
  let result = "";
  let from = 0;
  let open = false;
  for (const { 0: boundary, 1: kind, index } of text.matchAll(BOUNDARY)) {
    const between = text.slice(from, index);
    if (kind === "BEGIN") result += open ? maskStart(between) : between;
    else result += open ? maskWhole(between) : maskEnd(between);
    result += boundary;
    from = index + boundary.length;
    open = kind === "BEGIN";
  }
  return result + (open ? maskStart(text.slice(from)) : text.slice(from));
}

function maskWhole(body: string): string {
  return body.includes("\n") ? `\n${MASKED}\n` : MASKED;
}

function maskStart(text: string): string {
  const [sameRow, ...rows] = text.split("\n");
  const first = sameRow!.replace(/^(?:\\n| )[A-Za-z\d+/=\\ ]{40,}/, MASKED);
  const count = countBody(rows);
  return [first, ...(count > 0 ? [MASKED] : []), ...rows.slice(count)].join("\n");
}

function maskEnd(text: string): string {
  const rows = text.split("\n");
  const sameRow = rows.pop()!;
  const last = /[A-Za-z\d+/]{40}/.test(sameRow) ? MASKED : sameRow;
  // The last row of a body is short, so only the one above it tells.
  const short = BODY_ROW.test(rows.at(-2) ?? "") ? 1 : 0;
  const count = short + countBody(rows.toReversed().slice(short));
  return [...rows.slice(0, rows.length - count), ...(count > 0 ? [MASKED] : []), last].join("\n");
}

function countBody(rows: string[]): number {
  const count = rows.findIndex((row) => !BODY_ROW.test(row) && !SHORT_ROW.test(row.trim()));
  const body = count < 0 ? rows : rows.slice(0, count);
  return body.findLastIndex((row) => row.trim() !== "") + 1;
}
