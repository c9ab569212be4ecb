const OPENS = /^(?:if|while|until|for|foreach|select|case|switch|begin|function|\{)$/;
const CLOSES = /^(?:fi|done|esac|end|\})$/;

/** The compound commands that are open, in the grammars of bash, zsh and fish at once. */
export class Compounds {
  private readonly open: string[] = [];

  get depth(): number {
    return this.open.length;
  }

  /** Takes a word that stands where a keyword can, and the keyword before it in the same command. */
  read(keyword: string, before: string): void {
    const { open } = this;
    const inner = open.at(-1);
    if (keyword === "case" && inner === "switch") return;
    // A brace is the body of `function f` or of `for x (a b)`, which then have no closing word of their own.
    if (keyword === "{" && (inner === "function" || inner === "for")) open.pop();
    if (keyword === "do" && inner === "for") open[open.length - 1] = "do";
    // In fish, one `end` closes an `if` together with each `else if`.
    if (keyword === "end") while (open.at(-1) === "else if") open.pop();
    if (OPENS.test(keyword)) open.push(keyword === "if" && before === "else" ? "else if" : keyword);
    else if (CLOSES.test(keyword)) open.pop();
  }
}
