import type { Socket } from "node:net";
import type { FromHelper, Opening, ToHelper } from "../protocol/messages.ts";
import type { Asker, Outcome } from "../protocol/request.ts";
import { causeOf, STATUS } from "../system/failure.ts";
import { onLines } from "../system/lines.ts";
import { TIMERS } from "../system/timers.ts";
import { onAbort } from "../system/waiting.ts";

/** What takes away the rows that this text has drawn, for when the helper gets no chance to. See render/footer.ts. */
function eraserOf(text: string): string {
  if (text.endsWith("\x1b8")) return "\n\x1b[J";
  return /\r.*[^K\n]$/.test(text) ? "\r\x1b[K\x1b[J" : "";
}

/**
 * Opens one question on the socket, unless that has been done, and does for the helper what it asks of the asker.
 * Undefined when nothing was done: the helper ended first, or is from before an upgrade and refused the request.
 */
export function converse(
  socket: Socket,
  opening: Opening | undefined,
  asker: Asker,
  failureStatus = (): number => STATUS.failed,
): Promise<Outcome | undefined> {
  let withdrawal: AbortController | undefined;
  let prompting: Promise<unknown> = Promise.resolve();
  let input: AsyncIterator<Buffer> | undefined;
  const send = (message: ToHelper): void => void socket.write(`${JSON.stringify({ id: 1, ...message })}\n`);
  const answer = (value: string | undefined): void => send({ answer: value ?? null });

  return new Promise((resolve) => {
    let heard = false;
    let inGrace = false;
    let eraser = "";
    let finished = false;
    let forget = (): void => {};
    const finish = (outcome: Outcome | undefined): void => {
      if (eraser && !finished) asker.err(eraser);
      finished = true;
      forget();
      withdrawal?.abort();
      socket.destroy();
      // The terminal must have been put back.
      void prompting.then(() => asker.releaseKeyboard?.()).then(() => resolve(outcome));
    };
    const fail = (message: string, status: number): void => {
      if (finished) return;
      void prompting.then(() => asker.err(`cc-shell: ${message}\n`));
      finish({ status });
    };
    const leave = (): void => finish({ status: STATUS.interrupted });
    const interrupt = (): void => {
      if (!inGrace) return leave();
      send({ cancel: true });
      withdrawal?.abort();
      setTimeout(leave, TIMERS.obey).unref();
    };
    // Ctrl+C ends a pipeline's input too, and that must not send half of it. So a signal that has come is handled first.
    const endInput = (): void =>
      void setImmediate(() => setImmediate(() => asker.signal.aborted || send({ input: null })));
    const sendChunk = (): void =>
      void input?.next().then(
        (chunk) => (chunk.done ? endInput() : send({ input: chunk.value.toString("base64") })),
        (error) => fail(`cannot read the input: ${causeOf(error)}`, STATUS.usage),
      );

    onLines(socket, (line) => {
      if (finished) return;
      heard = true;
      const message = JSON.parse(line) as FromHelper;
      switch (message.type) {
        case "stdout":
          eraser = "";
          return asker.out(message.text);
        case "stderr":
          eraser = eraserOf(message.text);
          return asker.err(message.text);
        case "grace":
          return void (inGrace = true);
        case "text":
          return asker.events?.text(message.text);
        case "reset":
          return asker.events?.reset();
        case "read":
          input = asker.open(message.path)[Symbol.asyncIterator]();
          return sendChunk();
        case "more":
          return sendChunk();
        case "placed":
          return asker.placed?.();
        case "prompt":
          withdrawal = new AbortController();
          return void (prompting = Promise.resolve(asker.prompt?.(message.prompt, withdrawal.signal)).then(answer));
        case "withdraw":
          return withdrawal?.abort();
        case "keyboard":
          if (!message.held) return void asker.releaseKeyboard?.();
          return asker.takeKeyboard?.((keys, columns) => finished || send({ keys: keys ?? null, columns }));
        case "run":
          return void Promise.resolve(asker.runProgram?.(message.program)).then((end) =>
            answer(end && `${end.status}\n${end.output}`),
          );
        case "done":
          return finish("outcome" in message ? message.outcome : undefined);
      }
    });
    socket.on("close", () =>
      heard && !(opening && "ticket" in opening)
        ? fail("the shell's helper went away during this question, which was not sent again", failureStatus())
        : finish(undefined),
    );
    if (opening) send(opening);
    forget = onAbort(asker.signal, interrupt);
  });
}
