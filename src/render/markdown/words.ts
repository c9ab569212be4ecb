/** Chinese and Japanese have no spaces: a line may break before any of these. */
export const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
export const LONGEST_WORD = 500;

const WORD = new RegExp(
  `[^ \\t\\n]{0,${LONGEST_WORD - 1}}?(?:[ \\t\\n]|(?:${IDEOGRAPH}|[、。，ー])(?=${IDEOGRAPH}))` +
    `|[^ \\t\\n]{${LONGEST_WORD}}(?=[^])`,
  "guy",
);

/**
 * Recuts deltas into words, each with the blank that ends it. The text alone decides these cuts,
 * which is why nothing downstream can depend on where the deltas were cut.
 */
export class Words {
  private rest = "";

  push(delta: string): string[] {
    const text = this.rest + delta;
    const words = text.match(WORD) ?? [];
    this.rest = text.slice(words.reduce((length, word) => length + word.length, 0));
    return words;
  }
}
