/** @typedef {string | ((answer: string) => unknown)} Expected The text, or a function that judges it. */
/** @typedef {[position: string, question: string, expected: Expected]} Question */

/**
 * A final newline does not count.
 * @param {string} arm
 * @param {string} text
 * @param {Expected} expected
 */
export function expectAnswer(arm, text, expected) {
  const answer = text.replace(/\n$/, "");
  if (typeof expected === "function" ? expected(answer) : answer === expected) return;
  /** @param {Expected} value */
  const show = (value) => JSON.stringify(String(value).slice(0, 200));
  throw new Error(`wrong answer from ${arm}: ${show(answer)}, expected ${show(expected)}`);
}

/**
 * The arguments of `arm.time` for a question that the fake API repeats.
 * @param {string} position
 * @param {string} question
 * @returns {Question}
 */
export function echoed(position, question) {
  return [position, question, `echo: ${position === "piped" ? "<stdin>\nsome data\n</stdin>\n" : ""}${question}`];
}
