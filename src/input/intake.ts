import type { Attachment } from "../claude/message.ts";
import type { InputFolder } from "../conversation/input-folders.ts";
import { type Reader, readerFor } from "./content.ts";
import { needsTools } from "./fit.ts";
import { CONTEXTS, roomIn, TEXT_LIMIT, tooLarge, WHOLE_LIMIT } from "./limits.ts";
import { Plots } from "./notebook.ts";
import { Overflow } from "./overflow.ts";
import { withFirstChunkOf } from "./stream.ts";
import { START_BYTES, type Warn } from "./text.ts";

/**
 * Takes in the inputs of one question. Text stays in memory while any model could take it, and goes to a file beyond
 * that. Whether this question's model can take it is known only once claude is there, and fit.ts then sees to that.
 */
export class Intake {
  private readonly attachments: Attachment[] = [];
  private readonly plots = new Plots();
  private readonly overflow: Overflow | undefined;
  private bytesRead = 0;
  private textBytes = 0;
  private mediaBytes = 0;

  /** A question with no tools has no `folder`. */
  constructor(
    folder: InputFolder | undefined,
    private readonly warn: Warn,
  ) {
    this.overflow = folder && new Overflow(folder, "input.txt");
  }

  /** Gives the attachments for the inputs that `takeAll` takes. */
  async collect(takeAll: () => Promise<void>): Promise<Attachment[]> {
    const { overflow } = this;
    await takeAll().finally(() => overflow?.close());
    return [
      ...this.attachments,
      ...(overflow?.isUsed ? [await overflow.standIn(this.warn)] : []),
      ...this.plots.images,
    ];
  }

  /** With no `name` the chunks are stdin, which is left out if it is blank. `size` is known for a regular file. */
  async take(chunks: AsyncIterable<Buffer>, name?: string, size = 0): Promise<void> {
    const label = name ?? "stdin";
    const requireRoomFor = (bytes: number): void => {
      if (this.bytesRead + bytes <= TEXT_LIMIT.bytes) return;
      throw tooLarge(this.attachments.length > 0 ? `with ${label}, what is attached` : label, TEXT_LIMIT);
    };
    requireRoomFor(size);
    let held: string | undefined = "";
    let heldBytes = 0;
    const add = (text: string): void => {
      if (held === undefined) return this.overflow?.write(text);
      held += text;
      heldBytes += Buffer.byteLength(text);
      if (this.textBytes + heldBytes <= roomIn(CONTEXTS.largest)) return;
      if (!this.overflow) throw needsTools(label);
      this.overflow.begin(name);
      this.overflow.write(held);
      held = undefined;
    };
    let reader: Reader | undefined;
    for await (const chunk of withFirstChunkOf(START_BYTES, chunks)) {
      requireRoomFor(chunk.length);
      this.bytesRead += chunk.length;
      reader ??= await readerFor(chunk, name, this.plots, this.warn);
      add(reader.push(chunk));
    }
    const rest = reader?.end() ?? "";
    if (typeof rest !== "string") return this.addMedia(rest, label);
    add(rest);
    if (held === undefined || (name === undefined && !held.trim())) return;
    this.textBytes += heldBytes;
    this.attachments.push({ kind: "text", text: held, name });
  }

  private addMedia(attachment: Attachment, label: string): void {
    this.mediaBytes += attachment.kind === "text" ? 0 : Buffer.byteLength(attachment.base64, "base64");
    if (this.mediaBytes > WHOLE_LIMIT.bytes) throw tooLarge(`with ${label}, what is attached`, WHOLE_LIMIT);
    this.attachments.push(attachment);
  }
}
