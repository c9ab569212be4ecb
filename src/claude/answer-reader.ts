import type { ToolCall } from "./engines/engine.ts";
import { type AssistantEvent, type ClaudeEvent, rejectsAnswer, type ResultEvent, type StreamEvent } from "./events.ts";

export interface AnswerListener {
  text(delta: string): void;
  /** The text so far is whole; any more is a new paragraph. */
  paragraph(): void;
  /** The text since the last tool call is void, and starts again. */
  startOver(): void;
  tool(call: ToolCall): void;
}

interface Block {
  text: string;
  /** The limit on a reply's length stopped it, perhaps in a word, and the next block goes on from there. */
  cut?: boolean;
}

/** Follows one turn's events. Text comes twice, as deltas and then as whole blocks; this passes it on once. */
export class AnswerReader {
  ranTools = false;
  private streamed = "";
  /** Since the last tool call: what comes before one is narration. */
  private blocks: Block[] = [];
  /** How many of them are from replies that have ended, which a retry does not repeat. */
  private settled = 0;
  private narration = "";
  /** Whether a block was cut shows only after it, so its paragraph is ended by the next event. */
  private paragraphOpen = false;
  private refused = false;
  private replaying = false;

  constructor(private readonly listener: AnswerListener) {}

  /** What claude said last before a tool call. */
  get lastWords(): string {
    return this.narration;
  }

  take(event: ClaudeEvent): void {
    if (event.type === "stream_event" && !event.parent_tool_use_id) this.takeStream(event);
    else if (event.type === "assistant") this.takeBlocks(event);
    else if (event.type === "user" && event.refusal_retry) this.dropReply();
    else if (rejectsAnswer(event)) this.startOver();
    else if (event.type === "system" && event.subtype === "api_retry") this.dropReply();
    // claude then sends the messages that it kept once more.
    else if (event.type === "system" && event.subtype === "compact_boundary") this.replaying = true;
  }

  startOver(): void {
    this.settled = 0;
    this.dropReply();
  }

  /** A result holds the last reply's blocks run together, and sometimes nothing. */
  finalText({ result }: ResultEvent): string {
    const blocks = this.streamed ? [...this.blocks, { text: this.streamed }] : this.blocks;
    const runTogether = blocks.map(({ text }) => text).join("");
    if (result && !runTogether.trimEnd().endsWith(result.trim())) {
      if (blocks.length === 0) this.listener.text(result);
      return result;
    }
    return joined(blocks) || this.narration;
  }

  private takeStream({ event: { type, delta } }: StreamEvent): void {
    if (delta?.type === "text_delta" && delta.text) this.stream(delta.text);
    else if (type === "content_block_start") this.endParagraph();
    else if (type === "message_delta") this.endReply(delta?.stop_reason);
    else if (type === "message_start") {
      this.replaying = false;
      if (this.streamed || this.refused) this.dropReply();
    }
  }

  private endReply(reason: string | null | undefined): void {
    const last = this.blocks.at(-1);
    if (reason === "max_tokens" && last && this.paragraphOpen) {
      last.cut = true;
      this.paragraphOpen = false;
    }
    this.endParagraph();
    this.refused = reason === "refusal";
    if (!this.refused) this.settled = this.blocks.length;
  }

  private dropReply(): void {
    const dropsText = this.streamed !== "" || this.blocks.length > this.settled;
    this.blocks.length = this.settled;
    this.streamed = "";
    this.refused = this.paragraphOpen = false;
    if (!dropsText) return;
    this.listener.startOver();
    for (const { text, cut } of this.blocks) {
      this.listener.text(text);
      if (!cut) this.listener.paragraph();
    }
  }

  private stream(delta: string): void {
    this.endParagraph();
    this.streamed += delta;
    this.listener.text(delta);
  }

  private endParagraph(): void {
    if (this.paragraphOpen) this.listener.paragraph();
    this.paragraphOpen = false;
  }

  private takeBlocks({
    error,
    local_command_outcome: failure,
    message,
    parent_tool_use_id: subagent,
  }: AssistantEvent): void {
    if (subagent || error || failure || this.replaying) return;
    for (const { type, text, id, name, input } of message.content) {
      if (type === "text" && text) {
        // After a broken stream, claude may fetch the answer again in one piece.
        if (!text.trimStart().startsWith(this.streamed.trim())) this.dropReply();
        if (text.length > this.streamed.length) this.stream(text.slice(this.streamed.length));
        this.blocks.push({ text });
        this.streamed = "";
        this.paragraphOpen = true;
      } else if (type === "tool_use" && name) {
        if (this.paragraphOpen || this.blocks.at(-1)?.cut) this.listener.paragraph();
        this.paragraphOpen = false;
        this.ranTools = true;
        this.narration = joined(this.blocks) || this.narration;
        this.blocks = [];
        this.settled = 0;
        this.listener.tool({ id, name, input: input ?? {} });
      }
    }
  }
}

function joined(blocks: Block[]): string {
  return blocks.map(({ text, cut }, index) => (cut || index === blocks.length - 1 ? text : `${text}\n\n`)).join("");
}
