import { usageError } from "../system/failure.ts";

const MIB = 1024 * 1024;

/** For what must be held in memory whole, such as an image. The API takes no larger request. */
export const WHOLE_LIMIT = { bytes: 32 * MIB, name: "32 MiB" };
/** For all the text of one question. */
export const TEXT_LIMIT = { bytes: 1024 * MIB, name: "1 GiB" };

export function tooLarge(what: string, limit: { name: string }): Error {
  return usageError(`${what} is over the limit of ${limit.name}; send a part of it, with head or grep`);
}

/** Prose has about 4, and a log full of numbers little more than 2. */
const BYTES_PER_TOKEN = 3;

/** In tokens. Only claude knows which of them its model has. */
export const CONTEXTS = { smallest: 200_000, largest: 1_000_000 };

/** The bytes of text that fill about half of such a context. */
export function roomIn(contextTokens: number): number {
  return (contextTokens / 2) * BYTES_PER_TOKEN;
}
