import fc from "fast-check";
import { expect, test } from "vitest";
import { plainPrompt, userEvent } from "../../src/claude/message.ts";
import { SEEDED } from "../support/arbitraries.mjs";

const bait = fc.string({ unit: fc.constantFrom("@", "/", " ", "\n", "clear", '"', "@/etc/passwd") });
const INTERPRETED = /^\s*\/|(^|\s)@/;
const messages = fc.record({
  text: bait,
  literal: fc.constant(true),
  attachments: fc.array(
    fc.record({ kind: fc.constant("text"), text: bait, name: fc.option(bait, { nil: undefined }) }),
  ),
});

test("data arrives unchanged, and never in a last block that claude would interpret", () => {
  fc.assert(
    fc.property(messages, (message) => {
      const blocks = userEvent(message).message.content.map(({ text }) => text);
      expect(blocks.at(-1)).not.toMatch(INTERPRETED);
      for (const { text } of [message, ...message.attachments]) expect(blocks.join("")).toContain(text);
    }),
    SEEDED,
  );
});

test("a plain prompt has no command or mention left in its data", () => {
  fc.assert(
    fc.property(messages, (message) => void expect(plainPrompt(message)).not.toMatch(INTERPRETED)),
    SEEDED,
  );
});

test("the user's own mention stays one", () => {
  const message = { text: "see @a", literal: false, attachments: [{ kind: "text", text: "@b me@example.com" }] };
  expect(userEvent(message).message.content.at(-1).text).toBe("see @a");
  expect(plainPrompt(message)).toBe("<stdin>\n\u2060@b me@example.com\n</stdin>\nsee @a");
});
