import { closeSync, existsSync, openSync, readFileSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Server } from "node:net";
import { join } from "node:path";
import { perform } from "../ask/operations.ts";
import { ShellSession } from "../ask/session/shell-session.ts";
import type { Opening } from "../protocol/messages.ts";
import { type Asker, isHint, type Outcome, type Request } from "../protocol/request.ts";
import { parseShellRequest, type ShellRequest, UNREADABLE_REQUEST } from "../protocol/shell-request.ts";
import { hasResidentHelper, isPrivate, keeperOf, securePrivate } from "../runtime/directory.ts";
import { SpareSettings } from "../runtime/spare-settings.ts";
import { keep, signSocket } from "../runtime/upkeep.ts";
import { lastingDirectoryFor } from "../settings/paths.ts";
import { STATUS } from "../system/failure.ts";
import { dismissGuard } from "../system/guard.ts";
import { limitsOf } from "../system/limits.ts";
import { settlesWithin } from "../system/waiting.ts";
import type { Channel } from "./channel.ts";
import { Channels } from "./channels.ts";
import { OneOffs } from "./one-offs.ts";
import { shellAsker } from "./shell-asker.ts";
import { ShellContext } from "./shell-context.ts";
import type { ClientAsker } from "./socket/client-asker.ts";
import type { Service } from "./socket/service.ts";
import { listen } from "./socket/unix.ts";
import { Tickets } from "./tickets.ts";
import { Warming } from "./warming.ts";

/** cc_close kills a helper that takes three seconds. */
const CLOSING_MS = 2500;

/** What the helper needs from whatever ties it to its shell. */
export interface Lifeline {
  /** Says that a background answer is ready. */
  nudgeShell(): void;
  /** After an upgrade in place: ends this helper, so that the shell starts one with the new code. False if it stays. */
  makeWay(isIdle: () => boolean): boolean;
}

/** Serves one shell, and the programs that join it. */
export class Helper {
  readonly session: ShellSession;
  readonly context: ShellContext;
  private readonly directory: string;
  private readonly shellPid: number;
  private readonly socketPath: string;
  private readonly lifeline: Lifeline;
  readonly channels: Channels;
  private readonly tickets = new Tickets();
  private readonly spareSettings: SpareSettings;
  private server: Server | undefined;
  private clients = 0;
  private readonly warming: Warming;
  readonly oneOffs: OneOffs;
  /** What a foreground job of the shell's got, which the shell itself then fetches. */
  private forShell: Pick<Outcome, "reply" | "announce"> = {};
  private hasPrompt = false;
  private hintsSeen = 0;

  constructor(directory: string, shellPid: number, lifeline: Lifeline) {
    this.lifeline = lifeline;
    this.directory = directory;
    this.shellPid = shellPid;
    this.socketPath = join(directory, "socket");
    this.channels = new Channels(directory);
    this.spareSettings = new SpareSettings(directory);
    this.context = new ShellContext(directory);
    this.session = new ShellSession({
      directory,
      socket: this.socketPath,
      onJobFinished: () => this.hasPrompt && lifeline.nudgeShell(),
    });
    this.warming = new Warming(this.session);
    this.oneOffs = new OneOffs(this.session);
  }

  /** Also after a cleaner of temporary files has taken the directory. */
  settleIn(): void {
    if ((this.server && existsSync(this.socketPath)) || !securePrivate(this.directory)) return;
    this.server?.close();
    const service: Service = {
      context: () => this.context.forProgram(),
      execute: (request, asker) => this.performForSocket(request, asker),
      serveClient: (opening, asker) => this.serveClient(opening, asker),
    };
    // First, since the guard of our start leaves once it sees the socket.
    keep(this.directory, this.shellPid);
    this.server = listen(this.socketPath, service);
    if (hasResidentHelper(this.directory)) signSocket(this.directory);
    this.session.saved.keepIn(this.directory);
  }

  /** Puts back what the cleaner of macOS takes: it removes regular files, and leaves the socket. */
  mend(): void {
    if (!this.server || !isPrivate(this.directory) || !existsSync(this.socketPath)) return;
    this.spareSettings.refresh();
    try {
      this.session.saved.keepIn(this.directory);
    } catch {
      // The next question reports a state file that is damaged.
    }
    if (!existsSync(join(this.directory, "pid"))) keep(this.directory, this.shellPid);
  }

  /**
   * With no coprocess, the socket is the only way to us, so a lost one is made again at once. False if a client was
   * quicker and started another helper, and we have nothing left to do.
   */
  keepSocket(): boolean {
    if (!this.server) return true;
    this.settleIn();
    if ((keeperOf(this.directory) ?? process.pid) === process.pid || !this.isIdleWith(0)) return true;
    // To close it would remove the other's socket.
    this.server = undefined;
    return false;
  }

  /** The shell has lost its runtime directory, so the client must find the conversation elsewhere. */
  useFallbackDirectory(): void {
    const { env } = this.context.current();
    this.session.keepStateFor(env);
    keep(lastingDirectoryFor(this.directory, env), this.shellPid);
  }

  /** An asker has written its request, and waits on the channel with this number. */
  ring(number: string): void {
    const channel = this.channels.accept(number);
    if (!channel) return;
    const request = parseShellRequest(channel.request);
    if (!request) {
      channel.acknowledge();
      channel.send("stderr", `cc-shell: ${UNREADABLE_REQUEST}\n`);
      return channel.finish({ status: STATUS.usage });
    }
    if (request.pid === request.owner && this.lifeline.makeWay(() => this.isIdleWith(1))) return;
    channel.acknowledge();
    void this.serve(channel, request);
  }

  /** A hook has written a request that needs no reply. */
  hint(number: string): void {
    let request: ShellRequest | undefined;
    try {
      const path = join(this.directory, `hint${number}`);
      request = parseShellRequest(readFileSync(path));
      rmSync(path);
    } catch {
      // A cleaner took it.
    }
    if (request) this.takeHint(request);
  }

  /** With `forGood` false, the directory stays for the helper that comes next. */
  async close(forGood: boolean): Promise<void> {
    this.warming.pause();
    this.hasPrompt = false;
    if (forGood) this.channels.dismissAll();
    this.server?.close();
    const closed = Promise.all([this.session.close(), forGood || this.oneOffs.close()]);
    if (!forGood) return void (await closed);
    const inTime = await settlesWithin(closed, CLOSING_MS);
    for (const directory of [this.directory, ...this.session.lastingDirectories]) {
      if (isPrivate(directory)) await rm(directory, { recursive: true, force: true }).catch(() => {});
    }
    // A one-off may outlive the shell, as under nohup, and a claude may be refreshing its login. The end of our stdout
    // tells cc_close not to wait for either.
    if (!inTime || this.oneOffs.busy) {
      closeSync(1);
      openSync("/dev/null", "w");
    }
    await Promise.all([closed, this.oneOffs.finished()]);
    await dismissGuard();
  }

  private isIdleWith(channels: number): boolean {
    return this.channels.poll() === channels && this.clients === 0 && !this.oneOffs.busy && !this.session.busy;
  }

  private takeHint(request: Request): void {
    if (request.hints !== undefined && request.hints <= this.hintsSeen) return;
    this.noteShell(request);
    this.warming.hinted(request);
  }

  private noteShell(request: Request & { pid?: number }): void {
    const limits = limitsOf(request.pid ?? this.shellPid);
    if (limits.length > 0) request.env = { ...request.env, limits };
    this.warming.pause();
    this.hintsSeen = Math.max(this.hintsSeen, request.hints ?? 0);
    this.hasPrompt ||= request.interactive === true;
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
    const outcome: Outcome =
      request.op === "reply"
        ? { status: 0, ...this.forShell }
        : await perform(this.session, request, shellAsker(channel, request, this.tickets));
    // A command is done sooner than that, and the asker may go on to use the socket.
    if (!this.server) this.settleIn();
    if (outcome.needs || request.forked || request.op === "reply") {
      this.forShell = request.forked ? { reply: outcome.reply, announce: outcome.announce } : {};
    }
    channel.finish(outcome, outcome.needs && this.tickets.handOver(request));
    this.served(request);
  }

  /** A script starts nothing ahead. */
  private served(request: Request): void {
    if (this.hasPrompt) this.warming.served(request);
  }

  /** It is counted, so that an upgrade does not end this helper in the middle of it. */
  private async performForSocket(request: Request, asker: Asker): Promise<Outcome> {
    this.clients++;
    const outcome = await perform(this.session, request, asker);
    this.clients--;
    return outcome;
  }

  private serveClient(opening: Opening, asker: ClientAsker): void {
    if ("ticket" in opening) return this.tickets.arrive(opening.ticket, asker);
    if ("borrow" in opening) return this.oneOffs.offer(opening, asker);
    const { request, join: joins } = opening;
    const mayBeReplaced = hasResidentHelper(this.directory) && !joins && !request.oneOff;
    if (mayBeReplaced && this.lifeline.makeWay(() => this.isIdleWith(0))) return;
    asker.accept();
    if (request.oneOff) return void this.oneOffs.serve(request, asker);
    if (isHint(request)) {
      this.takeHint(request);
      return asker.finish({ status: STATUS.answered });
    }
    if (joins) this.mend();
    else this.noteShell(request);
    const { env, variables } = joins ? this.context.current(request) : request;
    void this.performForSocket({ ...request, env, variables }, asker).then((outcome) => {
      if (!joins && outcome.reply !== undefined) this.forShell = { reply: outcome.reply };
      asker.finish(outcome);
      if (!joins) this.served(request);
    });
  }
}
