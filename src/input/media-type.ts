import { filetypemime } from "magic-bytes.js";
import { usageError } from "../system/failure.ts";

// Only what the API takes. The library would also call any text that starts with "BM" a bitmap.
const ACCEPTED = ["image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"];

interface ForeignFormat {
  /** As in "FILE is …". */
  what: string;
  /** For the file's start, read as Latin-1. */
  start: RegExp;
  /** For a zip archive, whose telling member need not come first. */
  extension?: string;
  converter: string;
}

const ZIP = /^PK\x03\x04/;

/** The library calls every zip archive a docx and an xlsx too, so these go by the names of their members. */
const FOREIGN: ForeignFormat[] = [
  {
    what: "a Word document (docx)",
    start: /^PK\x03\x04.*?word\/(document|_rels|styles|settings|numbering|fontTable|theme)/s,
    extension: ".docx",
    converter: "pandoc -f docx -t markdown FILE",
  },
  {
    what: "an Excel workbook (xlsx)",
    start: /^PK\x03\x04.*?xl\/(workbook|_rels|worksheets|styles|theme|drawings)/s,
    extension: ".xlsx",
    converter: "soffice --headless --convert-to csv FILE",
  },
  {
    what: "a PowerPoint presentation (pptx)",
    start: /^PK\x03\x04.*?ppt\/(presentation|_rels|slide|theme)/s,
    extension: ".pptx",
    converter: "soffice --headless --convert-to pdf FILE",
  },
  {
    what: "a HEIC photo",
    start: /^.{4}ftyp(hei[cxms]|hev[cx]|mif1.{4,16}heic)/s,
    converter:
      process.platform === "darwin" ? "sips -s format jpeg FILE --out photo.jpg" : "heif-convert FILE photo.jpg",
  },
  { what: "binary, compressed with gzip", start: /^\x1f\x8b\x08/, converter: "gzip -dc FILE" },
];

export function mediaTypeOf(bytes: Buffer): string | undefined {
  return filetypemime(bytes.subarray(0, 100)).find((type) => ACCEPTED.includes(type));
}

/** Throws if the bytes are of a kind that a common program can turn into one that claude takes. */
export function refuseForeignFormat(bytes: Buffer, name: string | undefined): void {
  const text = bytes.toString("latin1");
  const isNamed = ({ extension }: ForeignFormat): boolean =>
    extension !== undefined && ZIP.test(text) && name?.toLowerCase().endsWith(extension) === true;
  const format = FOREIGN.find(isNamed) ?? FOREIGN.find(({ start }) => start.test(text));
  if (!format) return;
  // The command is for the user to copy, so a name goes into it only if every shell reads it alike.
  const file = name && /^(?!-|\/dev\/)[\p{L}\p{M}\d_./ ()-]+$/u.test(name) ? name : "FILE";
  const command = format.converter.replace("FILE", /[ ()]/.test(file) ? `'${file}'` : file);
  throw usageError(`${name ?? "stdin"} is ${format.what}, which claude cannot read; convert it with \`${command}\``);
}
