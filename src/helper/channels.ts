import { rmSync } from "node:fs";
import { join } from "node:path";
import { STATUS } from "../system/failure.ts";
import { Channel } from "./channel.ts";

const POLL_MS = 50;

/** The channels that are in use. They are polled, and only while there are some. */
export class Channels {
  private readonly open = new Map<string, Channel>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly directory: string) {}

  /** Undefined if the asker left before we got to it. */
  accept(number: string): Channel | undefined {
    if (this.open.get(number)?.poll()) return undefined;
    const base = join(this.directory, number);
    try {
      const channel = new Channel(base);
      this.open.set(number, channel);
      this.timer ??= setInterval(() => this.poll(), POLL_MS);
      return channel;
    } catch {
      rmSync(`${base}.request`, { force: true });
      return undefined;
    }
  }

  numbered(number: string): Channel | undefined {
    return this.open.get(number);
  }

  /** Frees the numbers of askers that have left, and returns how many are still there. */
  poll(): number {
    for (const [number, channel] of this.open) if (!channel.poll()) this.open.delete(number);
    if (this.open.size === 0) this.timer = void clearInterval(this.timer);
    return this.open.size;
  }

  dismissAll(): void {
    for (const channel of this.open.values()) channel.finish({ status: STATUS.interrupted });
  }
}
