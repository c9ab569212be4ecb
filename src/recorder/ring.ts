/** The last bytes of a stream, in memory that is allocated once. A position counts from the start of the stream. */
export class Ring {
  written = 0;
  private readonly bytes: Buffer;

  constructor(private readonly size: number) {
    this.bytes = Buffer.alloc(size);
  }

  get oldest(): number {
    return Math.max(0, this.written - this.size);
  }

  write(chunk: Buffer): void {
    this.written += chunk.length;
    let rest = chunk.subarray(-this.size);
    for (const part of this.parts(this.written - rest.length)) rest = rest.subarray(rest.copy(part));
  }

  /** Views of what is left of that range, which the next write may change. */
  parts(from = 0, to = this.written): Buffer[] {
    const first = Math.max(from, this.oldest);
    if (first >= to) return [];
    const start = first % this.size;
    const end = start + to - first;
    return [this.bytes.subarray(start, end), this.bytes.subarray(0, Math.max(0, end - this.size))];
  }

  erase(from?: number, to?: number): void {
    for (const part of this.parts(from, to)) part.fill(0);
  }

  clear(): void {
    this.erase();
    this.written = 0;
  }
}
