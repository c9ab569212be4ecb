import { type Look, paint, STYLE } from "./style.ts";
import type { Margin } from "./wrap.ts";

const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( *(?:[-*+]|(\d{1,9}[.)])) {1,4})(?:\[([ xX])\] )?/;
export const RULE = /^ *([-*_])(?: *\1){2,} *$/;

interface Container {
  /** What a later line must start with to be inside. */
  continues: RegExp;
  margin: Margin;
}

/** The quotes and list items around the current line. */
export class Containers {
  private open: Container[] = [];

  constructor(private readonly look: Look) {}

  get isEmpty(): boolean {
    return this.open.length === 0;
  }

  /** Takes the markers off the start of a line, and gives the margin that stands for them. */
  enter(line: string): { margin: Margin; content: string } {
    let content = line.replace(/^[ \t]+/, (indent) => indent.replaceAll("\t", "    "));
    const margin = { first: "", rest: "", width: 0 };
    const inside: Container[] = [];
    for (const container of this.open) {
      if (!container.continues.test(content)) break;
      content = content.replace(container.continues, "");
      inside.push(container);
      extend(margin, { ...container.margin, first: container.margin.rest });
    }
    // Markers nested deeper than the screen has room for stay in the text.
    while (margin.width < this.look.columns / 2 && !RULE.test(content)) {
      const opened = this.openedBy(content, inside.filter(({ continues }) => continues !== QUOTE).length);
      if (!opened) break;
      content = content.slice(opened.length);
      inside.push(opened.container);
      extend(margin, opened.container.margin);
    }
    this.open = inside;
    return { margin, content };
  }

  private openedBy(content: string, depth: number): { container: Container; length: number } | undefined {
    const quote = QUOTE.exec(content);
    if (quote) {
      const bar = paint("│", STYLE.dim, this.look) + " ";
      const container = { continues: QUOTE, margin: { first: bar, rest: bar, width: 2 } };
      return { container, length: quote[0].length };
    }
    const [item, marker = "", number, task] = ITEM.exec(content) ?? [];
    if (!item) return undefined;
    const bullet = number ?? (depth % 2 ? "◦" : "•");
    const label = task ? `${number ? `${number} ` : ""}[${task}] ` : `${bullet} `;
    const margin = { first: label, rest: " ".repeat(label.length), width: label.length };
    // Two spaces are enough to nest, even under "10. ".
    const continues = new RegExp(`^(?: {${marker.search(/\S/) + 2},${marker.length}}| *$)`);
    return { container: { continues, margin }, length: item.length };
  }
}

function extend(margin: Margin, inner: Margin): void {
  margin.first += inner.first;
  margin.rest += inner.rest;
  margin.width += inner.width;
}
