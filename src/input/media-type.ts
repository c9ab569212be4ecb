import { filetypemime } from "magic-bytes.js";

// Only what the API takes. The library would also call any text that starts with "BM" a bitmap.
const ACCEPTED = ["image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"];

export function mediaTypeOf(bytes: Buffer): string | undefined {
  return filetypemime(bytes.subarray(0, 100)).find((type) => ACCEPTED.includes(type));
}
