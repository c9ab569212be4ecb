import { expect, test } from "vitest";
import { nextQuestions } from "../../../src/ask/ahead/next-questions.ts";

test("a tab in which nothing was asked expects one plain question, for which nothing may run yet", () => {
  expect(nextQuestions({ askedLately: false, lastChat: "work" })).toEqual([
    { options: {}, likely: true, whole: false },
  ]);
});

test("after a question, the other kinds are guessed at too, and nothing may run for any", () => {
  const next = nextQuestions({ askedLately: true, lastChat: "work" });
  expect(next.map(({ options, isFirst }) => (isFirst ? "new" : options))).toEqual([
    {},
    { command: true },
    { chat: "work" },
    { once: true },
    "new",
  ]);
  expect(next.map(({ likely }) => likely)).toEqual([true, false, false, false, false]);
  expect(next.filter(({ whole }) => whole)).toEqual([]);
});

test.each([
  [{}, [true]],
  [{ lean: true }, [true]],
  [{ system: "half a pro" }, [false]],
  [{ continue: true }, [false]],
  [{ each: true }, []],
  [{ help: true }, []],
])("for the typed options %j, whole starts are %j", (typed, wholes) => {
  expect(nextQuestions({ typed, askedLately: true })).toEqual(
    wholes.map((whole) => ({ options: typed, likely: true, whole })),
  );
});
