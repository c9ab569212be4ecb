import { once } from "node:events";
import { createConnection, type Socket } from "node:net";
import type { Caller, Outcome, Request } from "../ask/caller.ts";
import { causeOf, STATUS } from "../system/failure.ts";
import { onLines } from "../system/lines.ts";
import { onAbort } from "../system/waiting.ts";
import { type Downstream, type Opening, sendLine } from "./relay-messages.ts";

export async function connect(path: string): Promise<Socket> {
  const socket = createConnection(path);
  await once(socket, "connect");
  return socket.on("error", () => {});
}

export function askThrough(socket: Socket, request: Request, caller: Caller, join: boolean): Promise<Outcome> {
  return relay(socket, { relay: "ask", request, join, pid: process.pid, events: caller.events !== undefined }, caller);
}

/** Does for the helper what it asks of the caller, up to an outcome. That may be a request for us to drive. */
export function relay(socket: Socket, opening: Opening, caller: Caller): Promise<Outcome & { request?: Request }> {
  let withdrawal = new AbortController();
  let prompting: Promise<unknown> = Promise.resolve();
  let input: AsyncIterator<Buffer> | undefined;
  const answer = (value: string | undefined): Promise<void> => sendLine(socket, { type: "answer", value });

  return new Promise((resolve) => {
    let finished = false;
    const finish = (outcome: Outcome & { request?: Request }): void => {
      finished = true;
      forget();
      withdrawal.abort();
      socket.destroy();
      // The prompt must have put the terminal back.
      void prompting.then(() => resolve(outcome));
    };
    const fail = (message: string, status: number): void => {
      if (finished) return;
      void prompting.then(() => caller.err(`cc-shell: ${message}\n`));
      finish({ status });
    };
    const sendChunk = (): void =>
      void input?.next().then(
        (chunk) =>
          sendLine(socket, chunk.done ? { type: "end" } : { type: "data", base64: chunk.value.toString("base64") }),
        (error) => fail(`cannot read the input: ${causeOf(error)}`, STATUS.usage),
      );

    onLines(socket, (line) => {
      if (finished) return;
      const message = JSON.parse(line) as Downstream;
      switch (message.type) {
        case "out":
        case "err":
          return caller[message.type](message.text);
        case "text":
          return caller.events?.text(message.text);
        case "reset":
          return caller.events?.reset();
        case "open":
          input = caller.open(message.path)[Symbol.asyncIterator]();
          return sendChunk();
        case "placed":
          return caller.placed?.();
        case "more":
          return sendChunk();
        case "prompt":
          withdrawal = new AbortController();
          return void (prompting = Promise.resolve(caller.prompt?.(message.prompt, withdrawal.signal)).then(answer));
        case "withdraw":
          return withdrawal.abort();
        case "run":
          return void Promise.resolve(caller.runProgram?.(message.program)).then((status) =>
            answer(String(status ?? 1)),
          );
        case "request":
          return finish({ status: 0, request: message.request });
        case "outcome":
          return finish(message.outcome);
      }
    });
    socket.on("close", () =>
      fail("the shell's helper went away during this question, which was not sent again", STATUS.failed),
    );
    void sendLine(socket, opening);
    let forget = (): void => {};
    forget = onAbort(caller.signal, () => finish({ status: STATUS.interrupted }));
  });
}
