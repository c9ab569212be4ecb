import type { Socket } from "node:net";
import { failureStatusFor } from "../ask/options/parse.ts";
import { type Asker, isHint, type Outcome, type Request } from "../protocol/request.ts";
import { hasResidentHelper } from "../runtime/directory.ts";
import { TIMERS } from "../system/timers.ts";
import type { Door } from "./in-process.ts";
import { type Shell, signalHelper } from "./reach-helper.ts";
import { converse } from "./through-helper.ts";

/** Gives a connection to the helper that is to serve this request, or none. */
export type FindHelper = (request: Request, signal: AbortSignal) => Promise<Socket | undefined>;

/** Has each request served by a helper, or else in this process. */
export class Answerer {
  /** A connection on which the next request has gone out already. */
  headStart: Socket | undefined;
  private ownDoor: Promise<Door> | undefined;

  /** With a `shell`, this process answers in that shell's conversation. */
  constructor(
    private readonly findHelper: FindHelper,
    private readonly shell?: Shell,
  ) {}

  execute = async (request: Request, asker: Asker): Promise<Outcome> => {
    // With no shell to keep the conversation, the entries of a REPL must stay in the process that began it.
    const outcome = this.ownDoor && !this.shell ? undefined : await this.askHelper(request, asker);
    if (outcome || isHint(request)) return outcome ?? { status: 0 };
    this.ownDoor ??= import("./in-process.ts").then(({ openDoor }) => openDoor(this.shell, request.env));
    return (await this.ownDoor).enter(request, asker);
  };

  async close(): Promise<void> {
    if (this.ownDoor) await (await import("./in-process.ts")).closeDoor(await this.ownDoor);
  }

  /** Undefined if nothing was done. A resident helper that is stuck, or makes way for an upgrade, is replaced once. */
  private async askHelper(request: Request, asker: Asker, isRetry = false): Promise<Outcome | undefined> {
    const { headStart, shell } = this;
    this.headStart = undefined;
    const socket = headStart ?? (await this.findHelper(request, asker.signal));
    if (!socket) return undefined;
    const isResident = shell !== undefined && hasResidentHelper(shell.directory);
    const stuck = isResident ? setTimeout(signalHelper, TIMERS.accept, shell.directory, "SIGKILL") : undefined;
    socket.once("data", () => clearTimeout(stuck));
    const opening = { request, pid: process.pid, events: asker.events !== undefined };
    const outcome = await converse(socket, headStart ? undefined : opening, asker, () =>
      failureStatusFor(request.args),
    );
    clearTimeout(stuck);
    return outcome ?? (isResident && !isRetry ? this.askHelper(request, asker, true) : undefined);
  }
}
