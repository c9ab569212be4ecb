import type { Attachment, Message } from "../../claude/message.ts";
import { SideConversation } from "../../conversation/side-conversation.ts";
import { unlessAborted } from "../../system/waiting.ts";
import { notesFor } from "../briefing/notes.ts";
import { NOTHING_TO_SAY, TEXTS } from "../briefing/texts.ts";
import type { Call } from "../call/call.ts";
import { withExposure } from "../call/exposure.ts";
import type { Route } from "../call/route.ts";
import type { Budget } from "../question/budget.ts";
import { questionOf } from "../question/gather.ts";
import { resultOf } from "../question/result.ts";
import { BatchView } from "../question/turn-view.ts";
import type { QuestionResult } from "../session/question-result.ts";
import type { Batch } from "./batches.ts";
import { StreamMemory } from "./memory.ts";

/** The claude that reads a stream, batch after batch. */
export class Watcher {
  private readonly conversation: SideConversation;
  private readonly memory = new StreamMemory();
  private readonly question: Pick<Message, "text" | "literal">;
  private contextTokens: number | undefined;

  constructor(
    private readonly call: Call,
    private readonly route: Route,
    private readonly files: Attachment[],
    private readonly budget: Budget,
  ) {
    this.conversation = new SideConversation(call.session.supply);
    this.question = questionOf(call);
  }

  /** The result's text is empty when claude has nothing to say. */
  async read({ lines, skipped }: Batch): Promise<QuestionResult> {
    const text = lines.join("\n");
    const gap: Attachment[] = skipped ? [{ kind: "text", tag: "system-reminder", text: TEXTS.skipped(skipped) }] : [];
    const message = { ...this.question, attachments: [...gap, { kind: "text", text } as const] };
    // A claude that has had the files that the question mentions need not get them with each batch.
    const result = await this.ask({ ...message, literal: true }, message);
    if (result.report.is_error) return result;
    const said = withoutQuietMark(result.report.text);
    this.memory.add(text, said, this.contextTokens);
    return { ...result, report: { ...result.report, text: said } };
  }

  /** Once the context has grown enough, claude sums it up for a successor. */
  async makeRoom(): Promise<void> {
    if (!this.memory.isFull) return;
    const text = `${TEXTS.sumUp}\nThe request: ${JSON.stringify(this.question.text)}`;
    const message = { text, literal: true, attachments: [] };
    const { report } = await this.ask(message, message);
    this.memory.condense(report.is_error ? undefined : withoutQuietMark(report.text));
    await this.conversation.startOver();
  }

  close(): Promise<void> {
    return this.conversation.close();
  }

  private async ask(message: Message, first: Message): Promise<QuestionResult> {
    const { call, route, files, memory } = this;
    const { signal, options } = call;
    const opening = (): Message => ({ ...first, attachments: [...files, ...memory.recap, ...first.attachments] });
    const launch = withExposure(route.launch, call, { ...first, attachments: [...files, ...first.attachments] });
    const listener = new BatchView(call, route, undefined, this.budget);
    const question = { launch, message, notes: notesFor(call, route), idleMs: route.idleMs, listener, signal };
    const turn = this.conversation.ask(question, opening).then((result) => {
      this.contextTokens = result.context?.tokens;
      return result;
    });
    return resultOf(unlessAborted(turn, signal), route, options).finally(() => listener.close());
  }
}

/** Words before the mark are kept, since they may be the report that the user waits for. */
function withoutQuietMark(reply: string): string {
  const text = reply.trim();
  if (text.startsWith(NOTHING_TO_SAY) || /^\W*quiet\W*$/i.test(text)) return "";
  return text.endsWith(NOTHING_TO_SAY) ? text.slice(0, -NOTHING_TO_SAY.length).trimEnd() : text;
}
