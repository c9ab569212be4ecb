import { expect, test } from "vitest";
import { harmless, visible } from "../../src/render/sanitize.ts";

test("harmless keeps newlines, tabs and joined emoji, and drops carriage returns", () => {
  expect(harmless("a\tb\r\n👩‍💻 é\rc")).toBe("a\tb\n👩‍💻 éc");
});

test("harmless shows the controls of an escape sequence", () => {
  expect(harmless("\x1b]0;title\x07\x9b2J\x7f\0")).toBe("␛]0;title␇\\x9b2J␡␀");
});

test("no other control survives or vanishes", () => {
  for (let code = 0; code < 0xa0; code++) {
    const character = String.fromCharCode(code);
    if (!"\n\t\r".includes(character)) expect(harmless(character)).toMatch(/^\P{Cc}+$/u);
  }
});

test("visible shows carriage returns, bidi overrides and invisible characters", () => {
  expect(visible("a\rb\u202ec\u200bd\u{e0041}\u00a0\u3164\x1b")).toBe(
    "a\\rb\\u{202e}c\\u{200b}d\\u{e0041}\\u{a0}\\u{3164}␛",
  );
});

test("visible leaves ordinary text alone", () => {
  expect(visible("ls -l 'é 日本 🎉'\n\tpwd")).toBe("ls -l 'é 日本 🎉'\n\tpwd");
});
