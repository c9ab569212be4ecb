// The shell's hooks write marks to the terminal, so that they stand at the right place among the output.
//
//   ESC ] 7733 ; KEY ; KIND ; SHELL_PID ; DETAIL BEL
//
// - `ready`: the shell has reached our line in its rc file.
// - `prompt`: a prompt follows. The detail is the directory.
// - `start`: a command begins. The detail is the first character of its line.
// - `end`: it is over, and other hooks may print. The detail is 1 if zsh has padded its last line.
// - `keep`: the line was not private. The detail is its number, a semicolon, and its text if that has an indented line.
// - `hide`: the line was private, or may have been.
//
// KEY is random, and stands in no environment and in nothing that reaches the real terminal, so output cannot forge a
// mark. A detail has no control character, and <newline> stands for one.

export interface Mark {
  kind: string;
  shellPid: number;
  detail: string;
}

const ESC = 0x1b;
const BEL = 0x07;
const SPACE = 0x20;
const LONGEST_MARK = 40_000;
const NOTHING = Buffer.alloc(0);

/** Takes the marks out of a terminal's output, wherever its chunks are cut. */
export class MarkFilter {
  private readonly opening: Buffer;
  private held = NOTHING;

  /** `onOutput` must not keep the bytes that it is given. */
  constructor(
    key: string,
    private readonly onOutput: (bytes: Buffer) => void,
    private readonly onMark: (mark: Mark) => void,
  ) {
    this.opening = Buffer.from(`\x1b]7733;${key};`);
  }

  write(chunk: Buffer): void {
    let rest = this.held.length > 0 ? Buffer.concat([this.held, chunk]) : chunk;
    this.held = NOTHING;
    while (rest.length > 0) {
      const start = this.startOfMark(rest);
      if (start > 0) this.onOutput(rest.subarray(0, start));
      if (start === rest.length) return;
      rest = this.afterMark(rest.subarray(start));
    }
  }

  /** Of a whole opening, or else of a part of one at the very end. A terminal could not act on that part yet either. */
  private startOfMark(bytes: Buffer): number {
    const last = bytes.lastIndexOf(ESC);
    if (last < 0) return bytes.length;
    const whole = bytes.indexOf(this.opening);
    if (whole >= 0) return whole;
    return this.opening.subarray(0, bytes.length - last).equals(bytes.subarray(last)) ? last : bytes.length;
  }

  private afterMark(bytes: Buffer): Buffer {
    const body = bytes.subarray(this.opening.length, LONGEST_MARK);
    const end = body.findIndex((byte) => byte < SPACE);
    if (end < 0) {
      if (bytes.length < LONGEST_MARK) this.held = Buffer.from(bytes);
      return bytes.subarray(LONGEST_MARK);
    }
    // Ctrl+C empties the terminal's queue, and so can cut a mark short.
    if (body[end] !== BEL) return bytes.subarray(this.opening.length + end);
    const [kind = "", shellPid, ...detail] = body.toString("utf8", 0, end).split(";");
    this.onMark({ kind, shellPid: Number(shellPid), detail: detail.join(";").replaceAll("<newline>", "\n") });
    return bytes.subarray(this.opening.length + end + 1);
  }
}
