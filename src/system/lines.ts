/**
 * Cuts decoded text into records. node:readline would also cut at a lone CR and at U+2028, which JSON leaves
 * unescaped, and has no bound on a line's length.
 */
export class LineSplitter {
  private rest = "";

  constructor(private readonly separator = "\n") {}

  get unfinishedLength(): number {
    return this.rest.length;
  }

  push(text: string): string[] {
    const lines = text.split(this.separator);
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop() ?? "";
    return lines;
  }

  /** Takes what no separator has ended. */
  flush(): string {
    const { rest } = this;
    this.rest = "";
    return rest;
  }
}

export function onLines(stream: NodeJS.ReadableStream, listener: (line: string) => void): void {
  const splitter = new LineSplitter();
  stream.setEncoding("utf8");
  stream.on("data", (text: string) => splitter.push(text).forEach((line) => listener(line)));
  stream.on("end", () => splitter.unfinishedLength > 0 && listener(splitter.flush()));
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
