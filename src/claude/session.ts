import * as z from "zod/mini";
import { Failure } from "../system/failure.ts";
import { HAS_PROC, type ProcessId } from "../system/process-table.ts";
import { log } from "../system/log.ts";
import { TIMERS } from "../system/timers.ts";
import { deferred, onAbort, settlesWithin } from "../system/waiting.ts";
import { type BackgroundTask, BackgroundWork } from "./background.ts";
import { CommandOutput } from "./command-output.ts";
import { ContextMeter, type ContextUse } from "./context-meter.ts";
import { CostMeter } from "./cost.ts";
import { CostWatch } from "./cost-watch.ts";
import { UNANSWERED } from "./elicitation.ts";
import {
  type ControlRequest,
  type Decision,
  type Engine,
  type EngineFactory,
  type Release,
  type ToolCall,
  UNATTENDED,
} from "./engines/engine.ts";
import { type ClaudeEvent, errorTextOf, maybe, type ResultEvent, type Usage, usageOf, warningIn } from "./events.ts";
import { FolderGuard } from "./folder-guard.ts";
import { type Launch, modelOf, type Resume, type Skipped } from "./launch.ts";
import { isCommand, type Message } from "./message.ts";
import { Modes } from "./modes.ts";
import { answerAsServer, OWN_PREFIX, type ToolReply } from "./own-server.ts";
import { type Ending, SEE_DOCTOR } from "./process.ts";
import { type Exposure, joinExposures, READING_TOOLS } from "./reading.ts";
import { Servers } from "./servers.ts";
import { requireRestrictions, settingsReport } from "./settings-report.ts";
import { type HookInput, hookInput, hookOutput, verdictOfRules } from "./tool-hooks.ts";
import { Turn, type TurnListener, type TurnResult } from "./turn.ts";
import { requireSupported, versionOf } from "./version.ts";
import { isClaudeItself } from "./wrapper.ts";
import { type FileWatcher, WritingTools } from "./writing-tools.ts";

const FAMILY_CHECK_MS = 300;
/** Without /proc each check runs ps. */
const FAMILY_RECHECK_MS = HAS_PROC ? FAMILY_CHECK_MS : 1000;

/** What we use of the answer to `initialize`. */
const greeting = z.object({
  claude_code_version: maybe(z.string()),
  current_permission_mode: maybe(z.string()),
  commands: maybe(z.array(z.object({ name: z.string(), aliases: z.optional(z.array(z.string())) }))),
});

/** What the owner of a conversation must hear of even when no question is open. */
export interface SessionObserver {
  identified?(conversationId: string): void;
  /** claude has replaced what was said by a summary. */
  compacted?(): void;
  /** A tool of ours has brought in text that the user did not write. */
  exposed?(exposure: Exposure): void;
  spent?(cost: number, usage: Usage): void;
  taskStarted?(task: BackgroundTask): void;
  files?: FileWatcher;
}

/** One running claude, on any engine. It takes one question at a time: claude merges any that overlap. */
export class Session {
  observer: SessionObserver = {};
  conversationId: string | undefined;
  alive = true;
  readonly servers: Servers;
  /** What such a hook said is lost at a /clear, which does not run it as a start does. */
  ranStartHook = false;
  /** Where a `cd` or a worktree has left it, if a new claude would begin elsewhere. */
  private movedTo: string | undefined;
  private firstDirectory: string | undefined;
  private readonly resumed: boolean;
  private readonly engine: Engine;
  private greeted: Promise<void> | undefined;
  private readonly ending = deferred<Ending>();
  private readonly background = new BackgroundWork({
    started: (task) => this.observer.taskStarted?.(task),
    stop: async (id) => (await this.request({ subtype: "stop_task", task_id: id })) ?? this.stop(),
  });
  readonly modes: Modes;
  private readonly context = new ContextMeter();
  private readonly writers = new WritingTools(() => this.observer.files);
  private readonly commandOutput = new CommandOutput(
    (request) => this.request(request),
    (output) => this.turn?.listener.commandPrinted?.(output),
  );
  /** Its slash commands, unless it has named none. */
  private commands: Set<string> | undefined;
  private turn: Turn | undefined;
  /** What claude does by itself after a turn counts as that question's work. */
  private lastQuestion: string | undefined;
  /** That of the last question, with what was changed in place. */
  private asked: Launch | undefined;
  private guard: FolderGuard;
  private requestedModel: string | undefined;
  /** What to ask for when nobody has chosen, if claude does not come to it by itself. */
  private standardModel: string | undefined;
  private readonly earlyWarnings: string[] = [];
  private reportedModel: string | undefined;
  private readonly cost: CostMeter;
  /** That of the last question, if it had a limit. It also holds for the subagents that the question has left running. */
  private costWatch: CostWatch | undefined;
  private startError: string | undefined;
  private familyCheck: NodeJS.Timeout | undefined;

  constructor(
    create: EngineFactory,
    public launch: Launch,
    resume?: Resume,
  ) {
    this.resumed = resume !== undefined;
    this.modes = new Modes((request) => this.request(request), this.resumed);
    this.cost = new CostMeter(resume?.transcript);
    this.requestedModel = launch.model;
    this.servers = new Servers(launch.leanPrompt === undefined, (request) => this.request(request));
    this.guard = new FolderGuard(launch);
    this.engine = create({
      launch,
      resume,
      onEvent: (event) => this.take(event),
      onEnd: (ending) => this.end(ending),
      onHook: async (input) => (await this.takeHook(input, launch)) ?? {},
      onServerMessage: (message) =>
        answerAsServer(message, launch.ownTools ?? [], (name, input) => this.useOwnTool({ name, input })),
      decide: (call, withdrawn) => this.writers.whileDeciding(call.id, () => this.decide(call, withdrawn)),
      elicit: async (question, withdrawn) => (await this.turn?.listener.elicit?.(question, withdrawn)) ?? UNANSWERED,
    });
  }

  get process(): ProcessId | undefined {
    return this.alive ? this.engine.process?.id : undefined;
  }

  get hasMoved(): boolean {
    return this.movedTo !== undefined;
  }

  get answering(): boolean {
    return this.alive && this.turn !== undefined;
  }

  get busy(): boolean {
    return this.answering || (this.alive && this.background.busy);
  }

  get ended(): Promise<Ending> {
    return this.ending.promise;
  }

  /** For an engine that was started with a hold. `started` comes next. */
  release(release: Release): void {
    this.launch = release.launch;
    this.guard = new FolderGuard(release.launch);
    this.engine.release?.(release);
  }

  /** A start that is interrupted may still finish, for the next question, but only within a few seconds. */
  async started(signal: AbortSignal): Promise<void> {
    const outcome = Promise.race([this.engine.ready.then(() => undefined), this.ending.promise]);
    const forget = onAbort(signal, () => this.stopUnless(outcome));
    const inTime = await settlesWithin(outcome, TIMERS.claudeStart);
    forget();
    if (!inTime)
      throw new Failure(
        `claude was not ready after ${TIMERS.claudeStart / 1000} s; see whether \`claude -p hi\` works`,
      );
    const ending = await outcome;
    if (ending) throw new StartFailure(ending, this.startError);
    await (this.greeted ??= this.takeGreeting());
  }

  /** False when only a restart can change it. */
  async useModel(model = this.standardModel): Promise<boolean> {
    if (model === this.requestedModel) return true;
    log(`claude ${this.process?.pid} changes in place: the model`);
    // Asked for no model, claude would pass over the one in its own settings.
    if (!(await this.request({ subtype: "set_model", model: model ?? this.launch.claudesModel }))) return false;
    this.requestedModel = model;
    return true;
  }

  /** Before each question. A claude that cannot be asked got its mode as an argument. */
  async useMode(launch: Launch): Promise<void> {
    this.asked = launch;
    if (this.engine.asksApproval) await this.modes.reach(launch);
  }

  /** Undefined when claude refuses, or does not answer in time. */
  async request(request: ControlRequest): Promise<object | undefined> {
    const response = Promise.race([this.engine.request(request), this.ending.promise.then(() => undefined)]);
    return (await settlesWithin(response, TIMERS.obey)) ? response : undefined;
  }

  async ask(whole: Message, listener: TurnListener, signal: AbortSignal): Promise<TurnResult> {
    if (this.commands && isCommand(whole)) listener.vetCommand?.([...this.commands]);
    const message = (await listener.fit?.(whole, async () => (await this.measureContext())?.limit)) ?? whole;
    await listener.prepare?.();
    if (this.background.ownTurn) listener.waiting("for claude to report on a background task");
    await this.background.settled(() => signal.aborted || !this.alive);
    if (signal.aborted && this.background.ownTurn) this.interrupt(this.background.settled(() => !this.alive));
    if (!message.literal && message.text.includes("@"))
      await this.exclude(this.guard.admitQuestion(message.text), listener);
    for (const warning of this.earlyWarnings.splice(0)) listener.notice(warning);
    listener.waiting();
    signal.throwIfAborted();

    const turn: Turn = new Turn(listener, () => this.interrupt(turn.ended));
    this.costWatch = listener.checkCost && new CostWatch((request) => this.request(request), listener.checkCost);
    if (this.alive) this.engine.send(message, turn.uuid);
    else turn.die(await this.ending.promise);
    this.cost.readSavedTotal();
    this.turn = turn;
    this.lastQuestion = turn.uuid;
    this.servers.watch(this.asked ?? this.launch, turn.ended, (names) => listener.waitingForServers?.(names));
    const forget = onAbort(signal, () => turn.stop("interrupted", "interrupted"));
    const end = await turn.ended;
    listener.checkCost?.(end.cost);
    forget();
    if (this.turn === turn) this.turn = undefined;
    this.commandOutput.stop();
    if (this.servers.mayHaveNews && !end.problem) await this.servers.refresh();
    listener.serversKnown?.(this.servers.states);
    if (!this.launch.side && !this.context.hasAskedLimit)
      this.whenIdle(() => this.context.hasAskedLimit || this.measureContext());
    const model = this.reportedModel ?? this.requestedModel ?? modelOf(this.launch);
    return { ...end, model, conversationId: this.conversationId, context: this.context.use };
  }

  /** claude's own count, for which it makes no API call. */
  async measureContext(): Promise<ContextUse | undefined> {
    return this.context.takeReport(await this.request({ subtype: "get_context_usage", detail: "summary" }));
  }

  async stop(): Promise<void> {
    this.alive = false;
    await this.engine.process?.stop({ isAtRest: () => this.isAtRest(), endTools: () => this.endTools() });
    this.end({ how: "was stopped", killed: false, stderr: "" });
  }

  private async isAtRest(): Promise<boolean> {
    const pid = this.engine.process?.id?.pid;
    // A script that has started claude would go on to its next line.
    if (!pid || !isClaudeItself(pid, this.launch.env)) return false;
    // claude starts a server again that ends while it connects, and names its servers only in a turn.
    const isIdle = (): boolean => this.lastQuestion !== undefined && !this.turn && !this.background.busy;
    if (isIdle() && this.servers.areConnecting) await settlesWithin(this.servers.refresh(), TIMERS.headStart);
    return isIdle() && !this.servers.areConnecting;
  }

  /** A claude that has to be killed leaves its tool running, but one that is interrupted first does not. */
  private async endTools(): Promise<void> {
    const { turn } = this;
    if (!turn?.ranTools) return;
    turn.stop("died", "claude was stopped");
    await settlesWithin(turn.ended, TIMERS.termGrace);
  }

  private async takeGreeting(): Promise<void> {
    const said = greeting.safeParse(await this.engine.ready).data;
    requireSupported(said?.claude_code_version ?? (await versionOf(this.launch)));
    this.modes.note(said?.current_permission_mode);
    this.commands = said?.commands && new Set(said.commands.flatMap(({ name, aliases = [] }) => [name, ...aliases]));
    await this.checkSettings();
    const settings = this.launch.idleSettings;
    if (settings) this.whenIdle(() => this.engine.request({ subtype: "apply_flag_settings", settings }));
  }

  private async checkSettings(): Promise<void> {
    const { model, claudesModel, restrictionsOf } = this.launch;
    // A resume must name a model, and on a Mac a profile that we do not read may have chosen one.
    const mayHaveProfile = this.resumed && !model && !claudesModel && process.platform === "darwin";
    if (!restrictionsOf && !mayHaveProfile) return;
    const report = settingsReport.safeParse(await this.request({ subtype: "get_settings" })).data;
    if (report) requireRestrictions(report, this.launch);
    if (!mayHaveProfile || !report?.effective.model) return;
    this.standardModel = report.effective.model;
    await this.useModel();
  }

  private async takeHook(json: unknown, atStart: Launch): Promise<object | undefined> {
    const input = hookInput.safeParse(json).data;
    if (!input) return undefined;
    if (input.hook_event_name === "PostToolBatch") return this.afterTools(input);
    if (input.hook_event_name !== "PreToolUse") {
      this.writers.afterTool(input);
      if (!input.agent_id) this.movedTo = input.cwd === this.firstDirectory ? undefined : input.cwd;
      return undefined;
    }
    // A grant that was an argument cannot be taken back, and must not serve a turn that claude begins by itself.
    if (atStart.granted && !this.turn) return hookOutput("deny", "What the user allowed has ended with that question.");
    await this.exclude(this.guard.admitTool(input), this.turn?.listener);
    const launch = this.asked ?? this.launch;
    await this.writers.beforeTool(input, { question: this.lastQuestion ?? "", launch, isUnattended: !this.turn });
    return this.modes.verdictOn(input, launch) ?? verdictOfRules(input, launch, (request) => this.request(request));
  }

  private async afterTools({ agent_id: subagent, tool_calls: calls }: HookInput): Promise<object | undefined> {
    // The tool that gives a schema's answer ends the turn, so to stop there would save nothing and lose the answer.
    const isOver = this.turn?.isEnding || calls?.some(({ tool_name: name }) => name === "StructuredOutput");
    const stopReason = isOver ? undefined : await this.costWatch?.reasonToStop();
    if (stopReason) {
      // A subagent's stop brings its parent here next. An interrupt during this hook would crash some releases.
      if (this.turn && !subagent) this.turn.stopped ??= { problem: "cost", text: stopReason };
      return { continue: false, stopReason };
    }
    if (!subagent) await this.turn?.steer((message, uuid) => this.engine.send(message, uuid));
    return undefined;
  }

  private async exclude(folders: Skipped[], listener: TurnListener | undefined): Promise<void> {
    if (folders.length === 0) return;
    await this.request({ subtype: "apply_flag_settings", settings: this.guard.settings });
    for (const { directory } of folders)
      listener?.notice(`${directory} is not trusted, so claude skips its instructions. /trust there loads them`);
  }

  /** For a request that must cost no question any time. */
  private whenIdle(send: () => unknown): void {
    if (!this.alive) return;
    setTimeout(() => {
      if (this.turn) this.whenIdle(send);
      else if (this.alive) send();
    }, TIMERS.idleSettings).unref();
  }

  private interrupt(obeyed: Promise<unknown>): void {
    this.engine.interrupt();
    this.stopUnless(obeyed);
  }

  private stopUnless(done: Promise<unknown>): void {
    void settlesWithin(done, TIMERS.obey).then((inTime) => (inTime ? undefined : this.stop()));
  }

  private take(event: ClaudeEvent): void {
    this.background.take(event, this.turn !== undefined);
    this.servers.take(event);
    this.context.take(event);
    this.writers.take(event);
    if (event.type === "system" && this.turn?.listener.commandPrinted) this.commandOutput.take(event);
    if (event.type === "result") return this.takeResult(event);
    if (event.type === "system") this.modes.note(event.permissionMode);
    if (event.type === "system" && event.hook_event === "SessionStart") this.ranStartHook = true;
    if (event.type === "system" && event.subtype === "compact_boundary") this.observer.compacted?.();
    if (event.type === "system" && event.subtype === "init") {
      this.noteDirectory(event.cwd);
      for (const name of event.slash_commands ?? []) this.commands?.add(name);
      this.reportedModel = event.model;
      this.identify(event.session_id);
    }
    const warning = event.type === "system" && !this.turn && !this.conversationId && warningIn(event);
    if (warning) this.earlyWarnings.push(warning);
    this.turn?.take(event);
    if (this.turn?.ranTools && !this.familyCheck) this.watchFamily(FAMILY_CHECK_MS);
  }

  /** claude resumes in the worktree that a conversation has entered. */
  private noteDirectory(cwd: string | undefined): void {
    if (this.firstDirectory !== undefined || cwd === undefined) return;
    this.firstDirectory = cwd;
    if (this.resumed && cwd.normalize() !== this.launch.cwd.normalize())
      this.turn?.listener.notice(`claude goes on in the worktree ${cwd}, until you cd or ask it to leave`);
  }

  private takeResult(result: ResultEvent): void {
    // A failed resume gives a result too, under an id that never was a conversation.
    if (result.is_error && !this.conversationId) this.startError = errorTextOf(result);
    else this.identify(result.session_id);
    const cost = this.cost.costOf(result);
    if (this.turn?.finish(result, cost, this.engine.asksApproval)) return void (this.turn = undefined);
    if (cost > 0) this.observer.spent?.(cost, usageOf(result));
    if (cost > 0 || result.origin) this.background.takeReport(result, cost, usageOf(result));
  }

  private identify(id: string | undefined): void {
    if (!id || id === this.conversationId) return;
    if (this.conversationId) this.cost.reset();
    this.conversationId = id;
    this.observer.identified?.(id);
  }

  private async decide(call: ToolCall, withdrawn: AbortSignal): Promise<Decision> {
    // Our own tools ask the user when they are used, as they must in a mode in which claude asks nothing.
    if (!call.needsPerson && this.launch.ownTools?.some(({ name }) => OWN_PREFIX + name === call.name))
      return { behavior: "allow", updatedInput: call.input };
    const { planning } = this.modes;
    const { hasDefaultTools, exposure } = this.asked ?? this.launch;
    const confined = hasDefaultTools && exposure?.holdsData && READING_TOOLS.includes(call.name) && !call.needsPerson;
    const marked = {
      ...call,
      planning,
      confined,
      bashDirectory: this.movedTo ?? this.firstDirectory,
      needsPerson: call.needsPerson || planning,
    };
    if (!this.turn) this.background.noteDenial(call);
    const decision = (await this.turn?.decide(marked, withdrawn)) ?? UNATTENDED;
    for (const update of (decision.behavior === "allow" && decision.updatedPermissions) || [])
      if (update.type === "setMode") this.modes.note(update.mode);
    return decision;
  }

  private async useOwnTool(call: ToolCall): Promise<ToolReply> {
    const reply = await this.turn?.useOwnTool({ ...call, planning: this.modes.planning });
    if (reply?.holdsData && this.asked) {
      const exposure = joinExposures(this.asked.exposure, { holdsData: true, namedPaths: [] });
      this.asked = { ...this.asked, exposure };
      this.observer.exposed?.(exposure);
    }
    return reply ?? { text: "The user is not waiting at their shell, so it cannot be reached now.", isError: true };
  }

  private watchFamily(delayMs: number): void {
    const check = async (): Promise<void> => {
      const duringTurn = this.turn !== undefined;
      if (this.alive) await this.engine.process?.noteFamily();
      this.familyCheck = undefined;
      if (this.alive && (duringTurn || this.turn)) this.watchFamily(FAMILY_RECHECK_MS);
    };
    this.familyCheck = setTimeout(() => void check(), delayMs).unref();
  }

  private end(ending: Ending): void {
    this.alive = false;
    this.ending.resolve(ending);
    this.writers.end();
    this.background.end();
    this.turn?.die(ending);
  }
}

export class StartFailure extends Failure {
  readonly killed: boolean;

  constructor({ how, killed, stderr }: Ending, reported: string | undefined) {
    const detail = reported ?? stderr;
    super(
      `claude ${how}${how.startsWith("could not") ? "" : " before it was ready"}${detail && `: ${detail}`}\n${SEE_DOCTOR}`,
    );
    this.killed = killed;
  }
}
