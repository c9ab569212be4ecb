import type { QuestionResult } from "../session/question-result.ts";

export class Progress {
  read = 0;
  finished = 0;
  failed = 0;
  private cost = 0;
  private readonly began = performance.now();

  count({ report }: QuestionResult): void {
    this.finished++;
    if (report.is_error) this.failed++;
    this.cost += report.cost_usd;
  }

  label(): string {
    const seconds = Math.ceil(
      (((performance.now() - this.began) / this.finished) * (this.read - this.finished)) / 1000,
    );
    const left = this.finished === 0 ? "?" : seconds < 120 ? `${seconds}s` : `${Math.round(seconds / 60)}m`;
    return `${this.finished - this.failed}/${this.read} done, ${this.failed} failed, $${this.cost.toFixed(3)}, ${left} left`;
  }
}
