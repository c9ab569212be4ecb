/** What was asked and answered. Each question holds a tag of its own, and so does its answer. */
export class Ledger {
  asked = 0;
  answered = [];
  wrong = [];
  missing = [];
  repeated = [];

  /** `answer` occurs in no question, since `words` spells its first letter as an escape. */
  next() {
    const number = ++this.asked;
    const tag = `question-${number}.`;
    return { tag, answer: `answer-${number}.`, words: `'${tag} %say "\\u0061nswer-${number}."'` };
  }

  expectAnswer(question, outcome) {
    if (this.expect(outcome, 0, `${question.answer}\n`)) this.answered.push(question);
  }

  expect(outcome, status, stdout) {
    const right = outcome.status === status && outcome.stdout === stdout;
    if (!right) this.wrong.push(`expected ${status} and ${JSON.stringify(stdout)}: ${JSON.stringify(outcome)}`);
    return right;
  }

  checkHistory({ stdout, stderr }) {
    const tags = stdout.match(/question-\d+\./g) ?? [];
    if (tags.length === 0) this.missing.push(`there is no history: ${stderr}`);
    this.missing.push(...this.answered.map(({ tag }) => tag).filter((tag) => !tags.includes(tag)));
    this.repeated.push(...tags.filter((tag, index) => tags.indexOf(tag) < index));
  }

  /** `request` is the latest that the API got. */
  checkAnswersIn(request) {
    let unclaimed = request;
    for (const { tag, answer } of this.answered) {
      if (!unclaimed.includes(answer)) this.missing.push(`the answer to ${tag}`);
      unclaimed = unclaimed.replace(answer, "");
    }
  }
}
