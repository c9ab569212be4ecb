import type { ToolCall } from "./engines/engine.ts";
import type { AssistantEvent, ClaudeEvent, ResultEvent } from "./events.ts";

export interface AnswerListener {
  text(delta: string): void;
  /** The text so far is whole; any more is a new paragraph. */
  paragraph(): void;
  /** The text since the last tool call is void, and starts again. */
  startOver(): void;
  tool(call: ToolCall): void;
}

/** Follows one turn's events. Text comes twice, as deltas and then as whole blocks; this passes it on once. */
export class AnswerReader {
  ranTools = false;
  /** claude's name for the error that ended the turn. */
  errorKind: string | undefined;
  private readonly listener: AnswerListener;
  private streamed = "";
  /** Since the last tool call: what comes before one is narration. */
  private blocks: string[] = [];
  private narration = "";

  constructor(listener: AnswerListener) {
    this.listener = listener;
  }

  take(event: ClaudeEvent): void {
    if (event.type === "stream_event" && !event.parent_tool_use_id) {
      const { delta } = event.event;
      if (delta?.type === "text_delta" && delta.text) this.stream(delta.text);
      else if (event.event.type === "message_start" && this.streamed) this.startOver();
    } else if (event.type === "assistant") {
      this.takeBlocks(event);
    } else if (event.type === "system" && event.subtype === "api_retry") {
      this.startOver();
    }
  }

  startOver(): void {
    if (this.streamed || this.blocks.length > 0) this.listener.startOver();
    this.streamed = "";
    this.blocks = [];
  }

  /** A result holds the blocks run together, or on older releases only the last, and sometimes nothing. */
  finalText({ result }: ResultEvent): string {
    const blocks = this.streamed ? [...this.blocks, this.streamed] : this.blocks;
    if (result && ![blocks.join(""), blocks.at(-1)].some((known) => known?.trim() === result.trim())) {
      if (blocks.length === 0) this.listener.text(result);
      return result;
    }
    return blocks.join("\n\n") || this.narration;
  }

  private stream(delta: string): void {
    this.streamed += delta;
    this.listener.text(delta);
  }

  private takeBlocks({ error, message, parent_tool_use_id: subagent }: AssistantEvent): void {
    if (subagent) return;
    this.errorKind = error;
    if (error) return;
    for (const { type, text, name, input } of message.content) {
      if (type === "text" && text) {
        // After a broken stream, claude may fetch the answer again in one piece.
        if (!text.trimStart().startsWith(this.streamed.trim())) this.startOver();
        if (text.length > this.streamed.length) this.stream(text.slice(this.streamed.length));
        this.blocks.push(text);
        this.streamed = "";
        this.listener.paragraph();
      } else if (type === "tool_use" && name) {
        this.ranTools = true;
        this.narration = this.blocks.join("\n\n") || this.narration;
        this.blocks = [];
        this.listener.tool({ name, input: input ?? {} });
      }
    }
  }
}
