import { Fence } from "./markdown/fence.ts";

/** The content of the first fenced block, wherever it is nested, with no trailing newline. */
export function firstCodeBlock(markdown: string): string | undefined {
  let fence: Fence | undefined;
  const code: string[] = [];
  for (const line of markdown.split(/\r?\n/)) {
    if (!fence) fence = Fence.openedBy(line);
    else if (!fence.contains(line) || fence.isClosedBy(line)) break;
    else code.push(fence.code(line));
  }
  while (code.at(-1) === "") code.pop();
  return fence && code.join("\n");
}
