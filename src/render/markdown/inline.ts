import { EMPHASES, type Emphasis } from "./emphasis.ts";
import { ESCAPE_CONTEXT, startsWithEscape } from "./escapes.ts";
import { combine, type Look, STYLE } from "./style.ts";
import type { Wrapper } from "./wrap.ts";

/** How many characters an opening marker may hold back while it waits for its partner. */
const PATIENCE = 60;
const LONGEST_LINK = 2000;
const LINK = /^!?\[((?:[^[\]]|\[[^[\]]*\]){1,300})\]\(((?:[^\s()]|\([^\s()]*\))+)( "[^"]*")?\)/;
const UNFINISHED_LINK = /^!?\[(?:[^[\]]|\[[^[\]]*\]?)*(?:\]\(\S*(?: "[^"]*)?| )?$/;
/** Tested from one character before it: one that ends a word, stands before a space, or quotes as in `this'. */
const STRAY_TICK = /^(?:[A-Za-z0-9]`|.`\s|.`[^\s`']+'(?![\w']))/s;
const LITERAL = /^(?:[^*_~`[\\!]+|\*+|_+|~+|\\\\|[^])/;

/** Turns the spans of one line into styled text. Without colour, their markers stay. */
export class Inline {
  private held = "";
  private previous = "\n";
  /** The end of the Markdown that has been rendered. */
  private before = "";
  private readonly open = new Set<Emphasis>();
  /** The backticks that will end a code span that was too long to wait for. */
  private longCode: string | undefined;

  constructor(
    private readonly look: Look,
    private readonly wrapper: Wrapper,
    private readonly style: string,
  ) {}

  push(text: string): void {
    this.held += text;
    this.drain(false);
  }

  end(text = ""): void {
    this.held += text;
    this.drain(true);
    this.wrapper.flush();
  }

  private drain(ended: boolean): void {
    while (this.held) {
      const taken = this.step(this.held, ended);
      if (taken === 0) return;
      this.before = (this.before + this.held.slice(0, taken)).slice(-ESCAPE_CONTEXT);
      this.held = this.held.slice(taken);
    }
  }

  /** Like the methods that it calls, returns how much of the text it rendered: 0 to wait for more. */
  private step(text: string, ended: boolean): number {
    const mayWait = !ended && text.length < PATIENCE;
    if (this.longCode) return this.restOfCode(text, this.longCode);
    if (text[0] === "`") return this.code(text, ended, mayWait);
    if (startsWithEscape(text, this.before)) return this.show(text[1]!) + 1;
    return this.link(text, ended) ?? this.emphasis(text, ended, mayWait) ?? this.show(LITERAL.exec(text)![0]);
  }

  private code(text: string, ended: boolean, mayWait: boolean): number {
    const ticks = /^`+/.exec(text)![0];
    const end = findTicks(text, ticks, ticks.length);
    if (end < 0) {
      if (mayWait) return 0;
      if (ended || STRAY_TICK.test(this.previous + text)) return this.show(ticks);
      this.longCode = ticks;
      return this.look.color ? /^`+ ?/.exec(text)![0].length : this.show(ticks);
    }
    const span = text.slice(0, end + ticks.length);
    this.showCode(this.look.color ? text.slice(ticks.length, end).replace(/^ (.+) $/, "$1") : span);
    return span.length;
  }

  private restOfCode(text: string, ticks: string): number {
    const end = findTicks(text, ticks, 0);
    if (end < 0) {
      this.showCode(text);
      this.wrapper.flush();
      return text.length;
    }
    this.longCode = undefined;
    this.showCode(text.slice(0, this.look.color ? end : end + ticks.length));
    return end + ticks.length;
  }

  private link(text: string, ended: boolean): number | undefined {
    // After a name, brackets are an index, as in handlers[i](event).
    if (!/^!?\[/.test(text) || /\w/.test(this.previous)) return undefined;
    const [link, label = "", url = "", title = ""] = LINK.exec(text) ?? [];
    if (!link) {
      const limit = text.includes("](") ? LONGEST_LINK : 2 * PATIENCE;
      return !ended && text.length < limit && UNFINISHED_LINK.test(text) ? 0 : undefined;
    }
    if (label === url && !title) {
      this.show(url, STYLE.link);
    } else {
      new Inline(this.look, this.wrapper, this.styleWith(STYLE.link)).end(label);
      this.show(` (${url}${title})`, STYLE.dim);
    }
    return link.length;
  }

  private emphasis(text: string, ended: boolean, mayWait: boolean): number | undefined {
    const candidates = EMPHASES.filter(({ marker }) => text.startsWith(marker));
    if (candidates.length === 0) return undefined;
    const context = this.previous + text;
    const closing = candidates.find((kind) => this.open.has(kind) && context.search(kind.closes) === 0);
    if (closing) return this.toggle(closing);
    const opening = candidates.find((kind) => !this.open.has(kind) && kind.opens.test(context));
    if (!opening) return undefined;
    const ahead = text.slice(opening.marker.length).replace(/`[^`]*`?|\\./g, "x");
    const end = ahead.search(opening.closes);
    // In "*args and *this*" the closing marker belongs to the later word.
    const rival = [...ahead.matchAll(/ ([*_~]+)\p{L}/gu)].find((match) => match[1] === opening.marker);
    if (rival && (end < 0 || rival.index < end)) return undefined;
    if (end >= 0) return this.toggle(opening);
    if (mayWait) return 0;
    return !ended && opening.surelyOpens?.test(context) ? this.toggle(opening) : undefined;
  }

  private toggle(kind: Emphasis): number {
    if (!this.open.delete(kind)) this.open.add(kind);
    if (!this.look.color) this.wrapper.add(kind.marker, STYLE.plain);
    return kind.marker.length;
  }

  private show(text: string, style: string = STYLE.plain): number {
    this.wrapper.add(text, this.styleWith(style));
    this.previous = text.at(-1) ?? this.previous;
    return text.length;
  }

  private showCode(text: string): number {
    this.wrapper.addUnbroken(text.replaceAll("\t", " "), this.styleWith(STYLE.cyan));
    this.previous = text.at(-1) ?? this.previous;
    return text.length;
  }

  private styleWith(style: string): string {
    return combine(this.style, ...Array.from(this.open, (kind) => kind.style), style);
  }
}

function findTicks(text: string, ticks: string, from: number): number {
  for (const run of text.matchAll(/`+/g)) if (run.index >= from && run[0] === ticks) return run.index;
  return -1;
}
