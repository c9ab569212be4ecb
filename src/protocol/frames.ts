import type { Outcome } from "./request.ts";

/**
 * What the shell does with a frame; it evaluates none. The templates take their letters from here. A shell may be
 * running an earlier snippet, so a letter never changes its meaning, and a shell ignores one that it does not know.
 */
export const FRAME = {
  stdout: "o",
  stderr: "e",
  /** Write one NUL to stdout: a bash variable cannot hold it. */
  nul: "z",
  /** Copy stdin, or the path in the payload, to the channel's input FIFO. */
  input: "i",
  /** At Ctrl+C, ring `stop NUMBER` and read on to the status, since finished answers may still be owed. */
  grace: "g",
  /** Ring `here NUMBER`, to show that the asker was not interrupted. */
  ping: "p",
  /**
   * Write the shell's secrets, the meaning of any name in the payload, and the expanded prompt to the channel's file
   * NUMBER.prompt, and ring as for a ping. A shell with no coprocess gets a ticket too, and sends all that as a request.
   */
  describe: "d",
  /** Run the client with this ticket, for a prompt or for the keyboard, and then read on. */
  prompt: "t",
  /** After the last frame, run the client on this request: it needs the whole terminal. */
  terminal: "f",
  reply: "r",
  /** Put this on the command line, or failing that in the history. */
  command: "c",
  /** claude has handed that command over. Send `ran` once it has left the command line. */
  handed: "h",
  /** Jobs await announcing. */
  announce: "a",
  /** A job's number and status, for cc_on_answer. */
  job: "j",
  /** The path of the Node that answered. To run that from now on spares a version manager's shim. */
  node: "n",
  /** What follows is not ASCII, so bash must count bytes. Changing its locale is too slow to do always. */
  bytes: "b",
  /** The usual answer in one frame: print this and a newline, make it the reply, and end with status 0. */
  answer: "l",
  /** The last frame. */
  status: "s",
} as const;

export type FrameKind = keyof typeof FRAME;

/** A letter, the payload's length in bytes, a newline, the payload. */
export function frame(kind: FrameKind, text = ""): string {
  if (text.includes("\0")) {
    const parts = text.split("\0");
    return kind === "stdout" ? parts.map((part) => frame(kind, part)).join(frame("nul")) : frame(kind, parts.join(""));
  }
  // Half a surrogate pair would join with its other half in the next frame, and change the length.
  const payload = Buffer.from(text);
  const warning = payload.length === text.length ? "" : frame("bytes");
  return `${warning}${FRAME[kind]} ${payload.length}\n${payload.toString()}`;
}

export function closingFrames({ status, reply, command, handed, announce, job, needs }: Outcome): string {
  const optional = (kind: FrameKind, text: string | undefined): string => (text === undefined ? "" : frame(kind, text));
  return [
    optional("reply", reply),
    optional("command", command),
    optional("handed", handed ? "" : undefined),
    optional("announce", announce ? "" : undefined),
    optional("job", job),
    optional("terminal", needs),
    frame("status", String(status)),
  ].join("");
}

/** The same for a shell that cannot read a number of bytes: a letter and its payload each end in a NUL. */
export function closingFields({ reply, command, handed, describe, announce, job }: Outcome, node: string): string {
  const flags = { handed: handed ? "" : undefined, announce: announce ? "" : undefined };
  return Object.entries({ reply, command, ...flags, describe, job, node })
    .map(([kind, text]) => (text === undefined ? "" : `${FRAME[kind as FrameKind]}\0${text.replaceAll("\0", "")}\0`))
    .join("");
}
