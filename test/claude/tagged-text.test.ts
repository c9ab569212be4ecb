import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutAttachments, withoutElements } from "../../src/claude/message.ts";

const textOf = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));

// The patterns say the same in fewer words, but take time that grows with the square of the text.
test("what is attached ends at the last closing tag that a question follows", () => {
  const pattern = /<(?:stdin|file|terminal)\b[\s\S]*<\/(?:stdin|file|terminal)>\n(?=.)/;
  const texts = textOf(["<file a>", "<stdin>", "<filed>", "</file>", "</stdin>\n", "\n", "x"]);
  fc.assert(fc.property(texts, (text) => void expect(withoutAttachments(text)).toBe(text.replace(pattern, ""))));
});

test("an element ends at its first closing tag, and one that has none stays", () => {
  const texts = textOf(["<a>", "</a>", "<b>", "</b>", "<c>", "</c>", " ", "x"]);
  const expected = (text) => text.replace(/<(a|b)>[\s\S]*?<\/\1>\s*/g, "");
  fc.assert(fc.property(texts, (text) => void expect(withoutElements(text, /^[ab]$/)).toBe(expected(text))));
});
