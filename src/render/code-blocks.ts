import { Fence } from "./markdown/fence.ts";

export interface CodeBlock {
  /** In lower case; empty when the fence names none. */
  language: string;
  /** With no trailing newline. */
  code: string;
}

/** The fenced blocks that a terminal would show, in lists and quotes too. A block inside another is part of its code. */
export function codeBlocks(markdown: string, guesses = true): CodeBlock[] {
  const blocks: { fence: Fence; lines: string[] }[] = [];
  let open: (typeof blocks)[number] | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const code = open?.fence.read(line);
    if (open && code) {
      open.lines.push(...code);
    } else {
      const fence = Fence.openedBy(line);
      if (fence) fence.guesses = guesses;
      open = fence && { fence, lines: [] };
      if (open) blocks.push(open);
    }
  }
  if (guesses && blocks.some(({ fence }) => fence.guessedWrong)) return codeBlocks(markdown, false);
  return blocks.map(({ fence, lines }) => {
    while (lines.at(-1) === "") lines.pop();
    return { language: fence.language, code: lines.join("\n") };
  });
}

export function firstCodeBlock(markdown: string): string | undefined {
  return codeBlocks(markdown)[0]?.code;
}
