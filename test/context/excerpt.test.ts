import fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt } from "../../src/context/excerpt.ts";

test("a text that fits is kept whole", () => {
  expect(excerpt("é".repeat(8000))).toBe("é".repeat(8000));
});

test("a long text keeps whole lines at both ends, and counts the rest", () => {
  const lines = Array.from({ length: 10_000 }, (_, n) => `line ${String(n).padStart(4, "0")}`);
  const kept = excerpt(lines.join("\n")).split("\n");
  const at = kept.findIndex((line) => line.startsWith("["));
  const missing = lines.length - kept.length + 1;
  expect(kept).toEqual(lines.toSpliced(at, missing, `[… ${missing} lines, ${missing * 10} bytes left out …]`));
  expect(at).toBeGreaterThan(500);
  expect(kept.length).toBeGreaterThan(1580);
});

test("one long line is cut inside", () => {
  expect(excerpt(`<${"日".repeat(9000)}>`, 200)).toMatch(/^<日{10,}\n\[… \d+ bytes left out …\]\n日{20,}>$/);
});

test("no excerpt is over its size, or splits a character", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\n", "é", "日", "😀"), maxLength: 400, size: "max" });
  fc.assert(
    fc.property(text, fc.nat(300), (whole, bytes) => {
      expect(Buffer.byteLength(excerpt(whole, bytes))).toBeLessThanOrEqual(bytes);
      expect(excerpt(whole, bytes)).not.toContain("\ufffd");
    }),
  );
});

test("bytes that were lost before count among those that are left out, and then no count of lines is given", () => {
  const text = "line\n".repeat(1000);
  const [, bytes] = /lines, (\d+) bytes left out/.exec(excerpt(text, 500));
  expect(excerpt(text, 500, 70_000)).toContain(`[… ${Number(bytes) + 70_000} bytes left out …]`);
});
