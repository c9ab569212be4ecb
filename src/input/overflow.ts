import { execFile } from "node:child_process";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Attachment } from "../claude/message.ts";
import type { InputFolder } from "../conversation/input-folders.ts";
import { counted, named, sizeOf } from "../render/prose.ts";
import { causeOf, usageError } from "../system/failure.ts";
import { PRIVATE_FILE, readEnd } from "../system/files.ts";
import type { Warn } from "./text.ts";

const HEAD_CHARACTERS = 4000;
/** The tail gets more, since errors come last. */
const TAIL_BYTES = 8000;
const MOST_NAMED = 50;

/** The private file that takes a question's text where the context cannot. Several inputs follow each other in it. */
export class Overflow {
  private readonly names: (string | undefined)[] = [];
  private descriptor: number | undefined;
  private head = "";
  private bytes = 0;
  private isMidLine = false;

  constructor(
    private readonly folder: InputFolder,
    private readonly fileName: string,
  ) {}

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
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** Once it is closed: tells the user, and gives what claude gets in place of the text. */
  async standIn(tell: Warn): Promise<Attachment> {
    const extent = `${sizeOf(this.bytes)}, ${counted((await this.countNewlines()) + Number(this.isMidLine), "line")}`;
    tell(`${this.label} is large (${extent}), so claude gets its start and end, and a file to search`);
    const [first, ...others] = this.names;
    const followers = others.map((name) => name ?? "stdin");
    const head = this.head.slice(0, this.head.lastIndexOf("\n") + 1 || undefined).replace(/[\ud800-\udbff]$/, "");
    const end = readEnd(this.path, TAIL_BYTES).toString();
    const tail = end.slice(end.slice(0, TAIL_BYTES / 4).indexOf("\n") + 1).replace(/^\ufffd+/, "");
    const parts = [
      `This is too large to show: ${extent}. All of it is in the file ${this.path}`,
      others.length > 0 &&
        `These inputs follow it in that file, each after a line "==> NAME <==": ${named(followers, MOST_NAMED)}`,
      "For a week you may search and read that file without approval: with Grep, with Read and an offset and limit, or with grep, cut, sort, uniq and wc in Bash, but not with awk. Do so, since the lines below are only its two ends.",
      `--- its start ---\n${head.replace(/\n$/, "")}`,
      `--- its end ---\n${tail}`,
    ];
    return { kind: "text", name: first, text: parts.filter(Boolean).join("\n") };
  }

  /** Most questions never need it, and so never have their folder's path worked out. */
  private get path(): string {
    return join(this.folder.path, this.fileName);
  }

  private get label(): string {
    return this.names.length > 1 ? `the text of ${this.names.length} inputs` : (this.names[0] ?? "stdin");
  }

  /** For a gigabyte of short lines, a loop of ours would take half a minute, and wc takes a second. */
  private async countNewlines(): Promise<number> {
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}`, LC_ALL: "C" };
    return parseInt((await promisify(execFile)("wc", ["-l", this.path], { cwd: "/", env })).stdout);
  }
}
