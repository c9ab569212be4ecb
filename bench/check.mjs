/** `expected` is the text, or a function that judges it. A final newline does not count. */
export function expectAnswer(arm, text, expected) {
  const answer = text.replace(/\n$/, "");
  if (typeof expected === "function" ? expected(answer) : answer === expected) return;
  const show = (value) => JSON.stringify(String(value).slice(0, 200));
  throw new Error(`wrong answer from ${arm}: ${show(answer)}, expected ${show(expected)}`);
}

/** The arguments of `arm.time` for a question that the fake API repeats. */
export function echoed(position, question) {
  return [position, question, `echo: ${position === "piped" ? "<stdin>\nsome data\n</stdin>\n" : ""}${question}`];
}
