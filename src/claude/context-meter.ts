import * as z from "zod/mini";
import type { ClaudeEvent } from "./events.ts";

/** How full a conversation's context is, in tokens. */
export const contextSchema = z.object({ tokens: z.number(), limit: z.number() });
export type ContextUse = z.infer<typeof contextSchema>;

export function percentOf({ tokens, limit }: ContextUse): string {
  return `${Math.round((100 * tokens) / limit)}%`;
}

const report = z.object({ totalTokens: z.number(), maxTokens: z.number() });

/** To ask claude takes as long as a warm question, so between two askings this goes by the size of the last request. */
export class ContextMeter {
  private tokens: number | undefined;
  private afterCompaction: number | undefined;
  private model = "";
  private window: number | undefined;
  /** By model. claude may compact well below the model's window. */
  private readonly limits = new Map<string, number | undefined>();

  get use(): ContextUse | undefined {
    const { tokens } = this;
    const limit = this.limits.get(this.model) ?? this.window;
    return tokens && limit ? { tokens, limit } : undefined;
  }

  get hasAskedLimit(): boolean {
    return this.limits.has(this.model);
  }

  take(event: ClaudeEvent): void {
    if (event.type === "assistant" && !event.parent_tool_use_id && event.message.usage) {
      this.tokens = Object.values(event.message.usage).reduce((sum, count) => sum + count) || this.tokens;
    } else if (event.type === "system" && event.subtype === "init") {
      this.model = event.model ?? "";
    } else if (event.type === "result") {
      const models = event.modelUsage ?? {};
      this.window = (models[this.model] ?? Object.values(models)[0])?.contextWindow;
      // After /clear or /compact, the last request no longer says what the next will hold.
      if (event.local_command === "clear") this.tokens = undefined;
      if (event.local_command === "compact") this.tokens = this.afterCompaction;
    } else if (event.type === "system" && event.compact_metadata) {
      this.afterCompaction = event.compact_metadata.post_tokens;
    }
  }

  /** Takes the answer to `get_context_usage`. */
  takeReport(json: unknown): ContextUse | undefined {
    const { totalTokens: tokens, maxTokens: limit } = report.safeParse(json).data ?? {};
    this.limits.set(this.model, limit);
    return tokens && limit ? { tokens, limit } : undefined;
  }
}
