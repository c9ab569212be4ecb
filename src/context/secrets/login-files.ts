import { isProse } from "./messages.ts";
import { type Span, spansOf, WORD } from "./spans.ts";

/** host:port:database:user:password. A log's level, or more of an IPv6 address, is no database. */
const PGPASS = new RegExp(
  String.raw`(?<![^\s"':])(?:\*|[\w./-]{1,255}):(?:\*|\d{4,5}):(?!(?:DEBUG|INFO|WARNING|ERROR|CRITICAL|[a-f\d]{4}):)` +
    String.raw`(?:(?:\*|[A-Za-z_][\w.@-]{0,63}):){2}([^\s"']{1,256})(?=["']|[ \t]{0,8}$| >)`,
  "gm",
);
const NETRC = [
  String.raw`\b(?:machine \S{1,255}|default)(?:\s{1,20}(?:login|account|port) \S{1,100}){0,3}\s{1,20}password +(${WORD})`,
  String.raw`\blogin \S{1,100}(?<![:,.])\s{1,20}password +(${WORD})`,
  // What grep shows of an entry on several lines, and a setting of redis.
  String.raw`^[ \t]{0,20}(?:password|requirepass|masterauth) +(\S+)$`,
].map((source) => new RegExp(source, "gm"));

/** The lines of .pgpass and .netrc, wherever they are shown. */
export function inLoginFiles(text: string): Span[] {
  return spansOf([PGPASS, ...NETRC], text, 0, (value) => !isProse(value));
}
