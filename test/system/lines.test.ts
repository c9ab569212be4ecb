import { once } from "node:events";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { onLines } from "../../src/system/lines.ts";
import { awkwardText, SEEDED } from "../support/arbitraries.mjs";

test("JSON lines arrive whole wherever the bytes were cut", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(awkwardText), fc.array(fc.nat()), async (texts, positions) => {
      const bytes = Buffer.from(texts.map((text) => JSON.stringify(text)).join("\n"));
      const cuts = [0, ...positions.map((position) => position % (bytes.length + 1)).sort((a, b) => a - b)];
      const stream = Readable.from(
        cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1])),
        { objectMode: false },
      );
      const seen = [];
      onLines(stream, (line) => seen.push(JSON.parse(line)));
      await once(stream, "close");
      expect(seen).toEqual(texts);
    }),
    SEEDED,
  );
});
