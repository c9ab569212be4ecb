import { CTRL_C, ESCAPE, PASTE } from "../protocol/keys.ts";
import type { KeyListener } from "../protocol/request.ts";
import { ownsTerminal } from "../system/foreground.ts";
import { interruptJob, RawTerminal, terminalSize } from "./raw-terminal.ts";

/** An arrow key begins with the same byte as Esc, and a slow line may bring the rest this much later. */
const ESCAPE_MS = 50;

/** Passes keys on while claude works. It handles Ctrl+C and Esc by itself, so that they work whatever the helper does. */
export class Keyboard {
  readonly terminal = new RawTerminal();
  private escape: NodeJS.Timeout | undefined;
  private released = false;
  private readonly onResize = (): void => this.listener("", terminalSize().columns);

  private constructor(private readonly listener: KeyListener) {
    // Otherwise a newline in a paste would count as Enter.
    this.terminal.write(PASTE.on);
    this.listen();
    listener(this.terminal.typedAhead, terminalSize().columns);
    process.on("SIGWINCH", this.onResize);
  }

  /** Undefined when the terminal is not ours to use. */
  static async take(listener: KeyListener): Promise<Keyboard | undefined> {
    return (await ownsTerminal()) ? new Keyboard(listener) : void listener(undefined);
  }

  /** Again, after a prompt has had the keys. */
  listen(): void {
    this.terminal.onKeys = (keys) => (keys === undefined ? this.release() : this.passOn(keys));
  }

  passOn(keys: string): void {
    const whole = (this.escape ? ESCAPE : "") + keys;
    this.escape = void clearTimeout(this.escape);
    const [typed = "", afterInterrupt] = whole.replace(ESCAPE + ESCAPE, CTRL_C).split(CTRL_C);
    const endsInEscape = typed.endsWith(ESCAPE);
    if (typed !== ESCAPE) this.listener(endsInEscape ? typed.slice(0, -1) : typed);
    if (afterInterrupt !== undefined) this.interrupt();
    else if (endsInEscape) this.escape = setTimeout(() => this.interrupt(), ESCAPE_MS);
  }

  interrupt(): void {
    this.release();
    interruptJob();
  }

  release(): void {
    if (this.released) return;
    this.released = true;
    clearTimeout(this.escape);
    process.off("SIGWINCH", this.onResize);
    this.terminal.write(PASTE.off);
    this.terminal.close();
    this.listener(undefined);
  }

  get isHeld(): boolean {
    return !this.released;
  }
}
