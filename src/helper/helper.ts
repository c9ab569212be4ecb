import { closeSync, existsSync, openSync, readFileSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Server } from "node:net";
import { join } from "node:path";
import { Door } from "../ask/door.ts";
import type { ShellContext } from "../ask/shell-context.ts";
import type { Opening } from "../protocol/messages.ts";
import { isTheShellsOwn, NOBODY } from "../protocol/request.ts";
import { parseShellRequest, UNREADABLE_REQUEST } from "../protocol/shell-request.ts";
import { hasResidentHelper, isPrivate, keeperOf, securePrivate } from "../runtime/directory.ts";
import { SpareSettings } from "../runtime/spare-settings.ts";
import { keep, signSocket } from "../runtime/upkeep.ts";
import { lastingDirectoryFor } from "../settings/paths.ts";
import { confinement } from "../system/confinement.ts";
import { STATUS } from "../system/failure.ts";
import { dismissGuard } from "../system/guard.ts";
import { log } from "../system/log.ts";
import { buildStamp } from "../system/package-root.ts";
import { settlesWithin } from "../system/waiting.ts";
import { Channels } from "./channels.ts";
import { shellAsker } from "./shell-asker.ts";
import type { ClientAsker } from "./socket/client-asker.ts";
import { ReturningAsker } from "./socket/returning-asker.ts";
import { listenOn } from "./socket/unix.ts";
import { Tickets } from "./tickets.ts";

/** cc_close kills a helper that takes three seconds. */
const CLOSING_MS = 2500;

/** What the helper needs from whatever ties it to its shell. */
export interface Lifeline {
  /** Says that a background answer is ready. */
  nudgeShell(): void;
  /** After an upgrade in place: ends this helper, so that the shell starts one with the new code. False if it stays. */
  makeWay(isIdle: () => boolean): boolean;
}

/** Takes one shell's requests from its FIFOs and its socket to the door, and looks after its runtime directory. */
export class Helper {
  readonly door: Door;
  readonly context: ShellContext;
  readonly channels: Channels;
  private readonly socketPath: string;
  private readonly tickets = new Tickets();
  private readonly spareSettings: SpareSettings;
  private readonly build = buildStamp();
  private server: Server | undefined;

  constructor(
    private readonly directory: string,
    private readonly shellPid: number,
    private readonly lifeline: Lifeline,
  ) {
    this.socketPath = join(directory, "socket");
    this.channels = new Channels(directory);
    this.spareSettings = new SpareSettings(directory);
    const onJobFinished = (): unknown => this.door.session.hasPrompt && lifeline.nudgeShell();
    this.door = new Door({ directory, socket: this.socketPath, onJobFinished });
    this.context = this.door.context as ShellContext;
  }

  /** Opens the socket, also after a cleaner of temporary files has taken the directory. */
  listen(): void {
    if ((this.server && existsSync(this.socketPath)) || !securePrivate(this.directory)) return;
    this.server?.close();
    // First, since the guard of our start leaves once it sees the socket.
    keep(this.directory, this.shellPid);
    this.server = listenOn(this.socketPath, {
      sender: "socket",
      context: () => this.context.forProgram(),
      execute: (request, asker) => this.door.enter(request, asker),
      serveClient: (opening, asker) => this.serveClient(opening, asker),
    });
    if (hasResidentHelper(this.directory)) signSocket(this.directory);
    this.door.session.saved.keepIn(this.directory);
  }

  /** Puts back what the cleaner of macOS takes: it removes regular files, and leaves the socket. */
  restoreFiles(): void {
    if (!this.server || !isPrivate(this.directory) || !existsSync(this.socketPath)) return;
    this.spareSettings.refresh();
    try {
      this.door.session.saved.keepIn(this.directory);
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
    this.listen();
    if ((keeperOf(this.directory) ?? process.pid) === process.pid || !this.isIdleWith(0)) return true;
    // To close it would remove the other's socket.
    this.server = undefined;
    return false;
  }

  /** The shell has lost its runtime directory, so the client must find the conversation elsewhere. */
  useFallbackDirectory(): void {
    log("fallback: the shell has lost its runtime directory, so the client takes its questions");
    const { env } = this.context.current();
    this.door.session.keepStateFor(env);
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
    // These wait until the question is on its way.
    setImmediate(() => {
      channel.wipe();
      this.listen();
    });
    void this.door.enter(request, shellAsker(channel, request, this.tickets)).then((outcome) => {
      // A command is done sooner than that, and the asker may go on to use the socket.
      if (!this.server) this.listen();
      channel.finish(outcome);
    });
  }

  /** A hook has written a request that needs no reply. */
  hint(number: string): void {
    try {
      const path = join(this.directory, `hint${number}`);
      const request = parseShellRequest(readFileSync(path));
      rmSync(path);
      if (request) void this.door.enter(request, NOBODY);
    } catch {
      // A cleaner took it.
    }
  }

  /** With `forGood` false, the directory stays for the helper that comes next. */
  async close(forGood: boolean): Promise<void> {
    if (forGood) this.channels.dismissAll();
    this.server?.close();
    const closed = this.door.close(forGood);
    if (!forGood) return closed;
    const inTime = await settlesWithin(closed, CLOSING_MS);
    for (const directory of [this.directory, ...this.door.session.lastingDirectories]) {
      if (isPrivate(directory)) await rm(directory, { recursive: true, force: true }).catch(() => {});
    }
    // A one-off may outlive the shell, and a claude may be refreshing its login. The end of our stdout tells cc_close
    // not to wait for either.
    if (!inTime || this.door.hasOneOffs) {
      closeSync(1);
      openSync("/dev/null", "w");
    }
    await Promise.all([closed, this.door.untilOneOffsEnd()]);
    await dismissGuard();
  }

  private isIdleWith(channels: number): boolean {
    return this.channels.poll() === channels && this.door.isIdle;
  }

  private serveClient(opening: Opening, asker: ClientAsker): void {
    if ("ticket" in opening) return this.tickets.arrive(opening.ticket, asker);
    if ("borrow" in opening) {
      // Another build answers with its own code, and a child of ours would escape a `ulimit`, a `nice` or a sandbox.
      const isAlike = opening.borrow === `${this.build} ${confinement()}`;
      return asker.finish({ status: isAlike ? STATUS.answered : STATUS.failed });
    }
    const { request } = opening;
    const [ticket = ""] = request.args;
    if (request.op === "describe" && this.tickets.expects(ticket)) return this.tickets.arrive(ticket, asker);
    const mayBeReplaced = hasResidentHelper(this.directory) && isTheShellsOwn(request);
    if (mayBeReplaced && this.lifeline.makeWay(() => this.isIdleWith(0))) return;
    asker.accept();
    // It is about to get the settings that the shell has published.
    if (request.sender) this.restoreFiles();
    void this.door.enter(request, request.returns ? new ReturningAsker(asker, this.tickets) : asker);
  }
}
