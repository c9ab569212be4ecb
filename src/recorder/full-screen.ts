const ESC = 0x1b;
/** A private mode that is set or reset, or a move of the cursor to a given place. */
const CONTROL = /\x1b\[(?:\?([\d;]{1,24})([hl])|[\d;]{0,9}H)/g;
const UNFINISHED_CONTROL = /\x1b(\[\??[\d;]{0,24})?$/;
const SECOND_SCREEN_MODES = ["47", "1047", "1049"];
const CURSOR_KEYS_MODE = "1";

/**
 * Leaves out what full-screen programs draw. Most switch to the terminal's second screen. The others, such as top,
 * are known by taking the cursor keys and then placing the cursor, which a line editor does not.
 */
export class FullScreenFilter {
  private isOnSecondScreen = false;
  private hasCursorKeys = false;
  private isDrawing = false;
  /** Such a program leaves by placing the cursor below its picture, which would be a screen of empty rows. */
  private hasDrawn = false;
  private held = "";

  constructor(private readonly onKept: (bytes: Buffer) => void) {}

  get isShowing(): boolean {
    return this.isOnSecondScreen || this.isDrawing;
  }

  write(chunk: Buffer): void {
    if (!this.held && !chunk.includes(ESC)) return this.pass(chunk);
    const text = this.held + chunk.toString("latin1");
    const bytes = this.held ? Buffer.from(text, "latin1") : chunk;
    let from = 0;
    for (const { 0: control, 1: modes, 2: action, index } of text.matchAll(CONTROL)) {
      this.pass(bytes.subarray(from, index));
      from = modes || this.hasDrawn ? index + control.length : index;
      if (modes) this.setModes(modes.split(";"), action === "h");
      else this.isDrawing ||= this.hasCursorKeys;
      this.hasDrawn ||= this.isDrawing;
    }
    this.held = UNFINISHED_CONTROL.exec(text.slice(-32))?.[0] ?? "";
    this.pass(bytes.subarray(from, bytes.length - this.held.length));
  }

  /** A program that was killed has not put the terminal back. */
  reset(): void {
    this.isOnSecondScreen = this.hasCursorKeys = this.isDrawing = this.hasDrawn = false;
    this.held = "";
  }

  private setModes(modes: string[], isOn: boolean): void {
    if (modes.some((mode) => SECOND_SCREEN_MODES.includes(mode))) this.isOnSecondScreen = isOn;
    if (modes.includes(CURSOR_KEYS_MODE)) this.hasCursorKeys = isOn;
    this.isDrawing &&= this.hasCursorKeys;
  }

  private pass(bytes: Buffer): void {
    if (!this.isShowing) this.onKept(bytes);
  }
}
