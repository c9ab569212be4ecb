import { existsSync, readFileSync, rmSync } from "node:fs";
import type { Server, Socket } from "node:net";
import { join } from "node:path";
import { Host } from "../ask/host.ts";
import { runRequest } from "../ask/run.ts";
import { RelayCaller } from "../socket/relay-caller.ts";
import type { Opening } from "../socket/relay-messages.ts";
import { listen } from "../socket/unix.ts";
import { asFailure } from "../system/failure.ts";
import { dismissGuard } from "../system/guard.ts";
import { Attendance } from "./attendance.ts";
import type { Channel } from "./channel.ts";
import { Channels } from "./channels.ts";
import type { ShellOutcome } from "./frames.ts";
import { perform, prewarm } from "./operations.ts";
import { isPrivate, keep, refugeFor, securePrivate } from "./runtime-directory.ts";
import { shellCaller } from "./shell-caller.ts";
import { ShellContext } from "./shell-context.ts";
import { parseShellRequest, type ShellRequest } from "./shell-request.ts";

/** How long a shell must stay in a directory before CC_SHELL_PREWARM=start follows it there. */
const SETTLE_MS = 700;

/** Serves one shell, and the programs that join it. */
export class Helper {
  readonly host: Host;
  readonly context: ShellContext;
  private readonly directory: string;
  private readonly shellPid: number;
  private readonly socketPath: string;
  readonly channels: Channels;
  private readonly attendance = new Attendance();
  private server: Server | undefined;
  private refuge: string | undefined;
  private relays = 0;
  private settling: NodeJS.Timeout | undefined;
  /** What a foreground job of the shell's got, which the shell itself then fetches. */
  private forShell: Pick<ShellOutcome, "reply" | "announce"> = {};
  private hasPrompt = false;

  constructor(directory: string, shellPid: number, nudgeShell: () => void) {
    this.directory = directory;
    this.shellPid = shellPid;
    this.socketPath = join(directory, "socket");
    this.channels = new Channels(directory);
    this.context = new ShellContext(directory);
    this.host = new Host({ directory, socket: this.socketPath, onJobFinished: () => this.hasPrompt && nudgeShell() });
  }

  /** Also after a cleaner of temporary files has taken the directory. */
  settleIn(): void {
    if ((this.server && existsSync(this.socketPath)) || !securePrivate(this.directory)) return;
    this.server?.close();
    const service = { context: () => this.context.current(), execute: runRequest.bind(undefined, this.host) };
    // First, since the guard of our start leaves once it sees the socket.
    keep(this.directory, this.shellPid);
    this.server = listen(this.socketPath, service, (socket, opening) => this.relay(socket, opening));
    if (!this.refuge) this.host.keepStateIn(this.directory);
  }

  /** The shell has lost its runtime directory, so its stand-ins must find the conversation elsewhere. */
  takeRefuge(): void {
    this.refuge ??= refugeFor(this.directory, this.context.current().env);
    this.host.keepStateIn(this.refuge);
    keep(this.refuge, this.shellPid);
  }

  /** An asker has written its request, and waits on the channel with this number. */
  ring(number: string, makeWay: (() => void) | undefined): void {
    const channel = this.channels.accept(number);
    if (!channel) return;
    let request: ShellRequest;
    try {
      request = parseShellRequest(channel.request);
    } catch (error) {
      const { message, status } = asFailure(error);
      channel.acknowledge();
      channel.send("stderr", `cc-shell: ${message}\n`);
      return channel.finish({ status });
    }
    const alone = (): boolean => this.channels.poll() === 1 && this.relays === 0 && !this.host.busy;
    if (makeWay && request.pid === request.owner && alone()) return makeWay();
    channel.acknowledge();
    void this.serve(channel, request);
  }

  /** A hook has written a request that needs no reply. */
  hint(number: string): void {
    let request: ShellRequest;
    try {
      const path = join(this.directory, `hint${number}`);
      request = parseShellRequest(readFileSync(path));
      rmSync(path);
    } catch {
      return;
    }
    this.noteShell(request);
    this.settling = setTimeout(() => void prewarm(this.host, request), request.op === "settle" ? SETTLE_MS : 0);
  }

  /** With `forGood` false, the directory stays for the helper that comes next. */
  async close(forGood: boolean): Promise<void> {
    clearTimeout(this.settling);
    if (forGood) this.channels.dismissAll();
    this.server?.close();
    await this.host.close();
    if (!forGood) return;
    for (const directory of [this.directory, this.refuge]) {
      if (directory && isPrivate(directory)) rmSync(directory, { recursive: true, force: true });
    }
    await dismissGuard();
  }

  private noteShell(request: ShellRequest): void {
    clearTimeout(this.settling);
    this.hasPrompt ||= request.interactive;
    this.context.note(request);
  }

  private async serve(channel: Channel, request: ShellRequest): Promise<void> {
    channel.askerPid = request.pid;
    this.noteShell(request);
    // These wait until the question is on its way.
    setImmediate(() => {
      channel.wipe();
      this.settleIn();
    });
    const outcome: ShellOutcome =
      request.op === "reply"
        ? { status: 0, ...this.forShell }
        : await perform(this.host, request, shellCaller(channel, request, this.attendance));
    if (outcome.needs || request.forked || request.op === "reply") {
      this.forShell = request.forked ? { reply: outcome.reply, announce: outcome.announce } : {};
    }
    channel.finish({ ...outcome, ticket: outcome.needs && this.attendance.handOver(request) });
  }

  private relay(socket: Socket, opening: Opening): (line: string) => void {
    const caller =
      opening.relay === "ask" ? new RelayCaller(socket, opening.pid, opening.events) : new RelayCaller(socket);
    this.relays++;
    socket.once("close", () => this.relays--);
    if (opening.relay === "attend") this.attendance.arrive(opening.ticket, caller);
    else {
      const { request, join: joins } = opening;
      if (joins) caller.prompt = undefined;
      const { env, variables } = joins ? this.context.current(request) : request;
      void runRequest(this.host, { ...request, env, variables }, caller).then((outcome) => {
        if (!joins && outcome.reply !== undefined) this.forShell = { reply: outcome.reply };
        caller.send({ type: "outcome", outcome });
      });
    }
    return (line) => caller.receive(line);
  }
}
