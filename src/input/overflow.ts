import { closeSync, openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Attachment } from "../claude/message.ts";
import type { InputFolder } from "../conversation/input-folders.ts";
import { counted, named, sizeOf } from "../render/prose.ts";
import { causeOf, usageError } from "../system/failure.ts";
import { PRIVATE_FILE, readEnd } from "../system/files.ts";

const HEAD_CHARACTERS = 4000;
/** The tail gets more, since errors come last. */
const TAIL_BYTES = 8000;
const MOST_NAMED = 50;

/** The private file that takes a question's text where the context cannot. Several inputs follow each other in it. */
export class Overflow {
  private readonly path: string;
  private readonly names: (string | undefined)[] = [];
  private descriptor: number | undefined;
  private head = "";
  private bytes = 0;
  private newlines = 0;
  private isMidLine = false;

  constructor(
    private readonly folder: InputFolder,
    fileName: string,
  ) {
    this.path = join(folder.path, fileName);
  }

  get isUsed(): boolean {
    return this.names.length > 0;
  }

  /** The first input has no heading, so that its lines keep their numbers. */
  begin(name: string | undefined): void {
    if (this.names.push(name) > 1) this.write(`${this.isMidLine ? "\n" : ""}==> ${name ?? "stdin"} <==\n`);
  }

  write(text: string): void {
    if (!text) return;
    const bytes = Buffer.from(text);
    try {
      if (this.descriptor === undefined) this.folder.make();
      this.descriptor ??= openSync(this.path, "w", PRIVATE_FILE);
      writeFileSync(this.descriptor, bytes);
    } catch (error) {
      throw usageError(
        `${this.label} is too large for the context, and cannot be kept in ${dirname(this.folder.root)}: ${causeOf(error)}. Nothing was sent; send a part of it, or set XDG_STATE_HOME to another disk`,
      );
    }
    if (this.head.length < HEAD_CHARACTERS) this.head += text.slice(0, HEAD_CHARACTERS - this.head.length);
    this.bytes += bytes.length;
    this.isMidLine = !text.endsWith("\n");
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.newlines++;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** For the user. */
  get notice(): string {
    return `${this.label} is large (${this.extent}), so claude gets its start and end, and a file to search`;
  }

  /** What claude gets in place of the text. */
  get attachment(): Attachment {
    const [first, ...others] = this.names;
    const followers = others.map((name) => name ?? "stdin");
    const head = this.head.slice(0, this.head.lastIndexOf("\n") + 1 || undefined).replace(/[\ud800-\udbff]$/, "");
    const end = readEnd(this.path, TAIL_BYTES).toString();
    const tail = end.slice(end.slice(0, TAIL_BYTES / 4).indexOf("\n") + 1).replace(/^\ufffd+/, "");
    const parts = [
      `This is too large to show: ${this.extent}. All of it is in the file ${this.path}`,
      others.length > 0 &&
        `These inputs follow it in that file, each after a line "==> NAME <==": ${named(followers, MOST_NAMED)}`,
      "You may search and read that file without approval: with Grep, with Read and an offset and limit, or with grep, cut, sort, uniq and wc in Bash. Do so, since the lines below are only its two ends.",
      `--- its start ---\n${head.replace(/\n$/, "")}`,
      `--- its end ---\n${tail}`,
    ];
    return { kind: "text", name: first, text: parts.filter(Boolean).join("\n") };
  }

  private get label(): string {
    return this.names.length > 1 ? `the text of ${this.names.length} inputs` : (this.names[0] ?? "stdin");
  }

  private get extent(): string {
    return `${sizeOf(this.bytes)}, ${counted(this.newlines + Number(this.isMidLine), "line")}`;
  }
}
