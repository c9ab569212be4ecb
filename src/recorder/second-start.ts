/** Output that nothing follows for this long may be a question, such as for a passphrase. */
const SILENCE_MS = 700;
const MOST_HELD = 64 * 1024;

/**
 * Keeps from the user what the recorded shell prints until it reaches our line in the rc file. They have seen that
 * from the first shell: a banner, say, or the echo of keys that they typed ahead.
 */
export class SecondStart {
  private held: Buffer[] | undefined = [];
  private length = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly show: (bytes: Buffer) => void) {}

  write(bytes: Buffer): void {
    if (!this.held) return this.show(bytes);
    this.held.push(Buffer.from(bytes));
    this.length += bytes.length;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.giveUp(), SILENCE_MS);
    if (this.length > MOST_HELD) this.giveUp();
  }

  /** Returns what was held back. */
  end(): Buffer {
    const held = Buffer.concat(this.held ?? []);
    this.held = undefined;
    clearTimeout(this.timer);
    return held;
  }

  get isOver(): boolean {
    return !this.held;
  }

  private giveUp(): void {
    this.show(this.end());
  }
}
