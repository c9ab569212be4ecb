import { type Asker, isHint, isTheShellsOwn, type Outcome, type Request } from "../protocol/request.ts";
import { STATUS } from "../system/failure.ts";
import { limitsOf } from "../system/limits.ts";
import { logTo } from "../system/log.ts";
import { AheadSchedule } from "./ahead/schedule.ts";
import { RequestLog } from "./request-log.ts";
import { runRequest } from "./run.ts";
import { ShellContext } from "./shell-context.ts";
import { type SessionSetup, ShellSession } from "./session/shell-session.ts";
import { TOOL_LISTING } from "./tools/table.ts";

/** Every request comes in here, whether a helper serves it or a client that has found none. */
export class Door {
  readonly session: ShellSession;
  /** There is none where no shell is served. */
  readonly context: ShellContext | undefined;
  private readonly ahead: AheadSchedule;
  private readonly oneOffs = new Set<ShellSession>();
  private readonly open = new Set<Promise<Outcome>>();
  /** What a subshell or the client got on the shell's behalf, which the shell itself then fetches. */
  private forShell: Pick<Outcome, "reply" | "announce"> = {};
  private hintsSeen = 0;
  private log: RequestLog | undefined;

  constructor(setup: SessionSetup = {}) {
    this.session = new ShellSession({ ...setup, ownTools: TOOL_LISTING });
    this.context = setup.directory === undefined ? undefined : new ShellContext(setup.directory);
    this.ahead = new AheadSchedule(this.session, () => import("./question/proposal.ts"));
  }

  get isIdle(): boolean {
    return this.open.size === 0 && !this.session.busy;
  }

  get hasOneOffs(): boolean {
    return this.oneOffs.size > 0;
  }

  /** It never rejects: an error is printed, and becomes a status. */
  async enter(request: Request, asker: Asker): Promise<Outcome> {
    const served = this.serve(request, asker).then(async (outcome) => {
      asker.finish?.(outcome);
      // The helper may be waiting only for this one-off, and must not exit before its answer has left.
      if (request.oneOff) await asker.drained();
      return outcome;
    });
    this.open.add(served);
    return served.finally(() => this.open.delete(served));
  }

  /** A one-off may outlive its shell, as under nohup, so at the shell's end those are spared. */
  async close(spareOneOffs = false): Promise<void> {
    this.ahead.cancel();
    this.session.hasPrompt = false;
    const sessions = spareOneOffs ? [this.session] : [this.session, ...this.oneOffs];
    await Promise.all(sessions.map((session) => session.close()));
  }

  async untilOneOffsEnd(): Promise<void> {
    if (this.hasOneOffs) await Promise.all(this.open);
  }

  private async serve(request: Request, asker: Asker): Promise<Outcome> {
    const logFile = request.sender === "socket" ? undefined : request.variables.CC_SHELL_LOG;
    if (logFile) this.openLog(request, asker, logFile);
    else if (isTheShellsOwn(request)) logTo(undefined);
    if (isTheShellsOwn(request)) return this.serveShell(request, asker);
    if (request.oneOff) return this.serveOneOff(request, asker);
    this.session.hasPrompt ||= this.context?.isInteractive === true;
    // Nobody is at the other end of a program's question to approve a tool.
    asker.prompt = undefined;
    const { env, variables } = (request.sender !== "socket" && this.context?.current(request)) || request;
    return runRequest(this.session, { ...request, env, variables }, asker);
  }

  private openLog(request: Request, asker: Asker, file: string): void {
    const route = this.session.setup.withoutHelper ? "; fallback: there is no helper, so the client serves it" : "";
    const problem = (this.log ??= new RequestLog()).open(request, file, route);
    if (problem) asker.err(`${request.name}: ${problem}\n`);
  }

  private async serveShell(request: Request, asker: Asker): Promise<Outcome> {
    const { op, hints = Infinity, pid, forked } = request;
    if (isHint(request) && hints <= this.hintsSeen) return { status: STATUS.answered };
    this.hintsSeen = Math.max(this.hintsSeen, request.hints ?? 0);
    this.session.hasPrompt ||= request.interactive === true || isHint(request);
    request.lines &&= this.session.lines.extend(request.lines);
    const limits = pid ? limitsOf(pid) : [];
    if (limits.length > 0) request.env = { ...request.env, limits };
    this.context?.note(request);
    this.ahead.cancel();

    let outcome: Outcome = { status: STATUS.answered };
    if (op === "reply") outcome = { ...outcome, ...this.forShell };
    else if (!isHint(request)) outcome = await runRequest(this.session, request, asker);
    if (forked || op === "reply") this.forShell = forked ? { reply: outcome.reply, announce: outcome.announce } : {};
    // A script starts nothing ahead, and neither does a client, which is about to exit.
    if (this.session.hasPrompt && this.session.setup.socket) this.ahead.follow(request);
    return outcome;
  }

  /** Below a shell, a one-off shares that shell's side workers and nothing else. */
  private async serveOneOff(request: Request, asker: Asker): Promise<Outcome> {
    if (!this.context) return runRequest(this.session, request, asker);
    const session = new ShellSession({ lender: this.session });
    this.oneOffs.add(session);
    const outcome = await runRequest(session, request, asker);
    // This comes before the outcome is given, so that the next one-off finds the worker back.
    await session.close();
    this.oneOffs.delete(session);
    return outcome;
  }
}
