import { rmSync } from "node:fs";
import type { BackgroundTask } from "../claude/background.ts";
import type { Launch } from "../claude/launch.ts";
import { refreshLockOf } from "../claude/login-refresh.ts";
import { isCommand, type Message } from "../claude/message.ts";
import { type Session, type SessionObserver, StartFailure } from "../claude/session.ts";
import { pointBefore, pointBeforeRejected } from "../claude/take-back.ts";
import { claudeHome, moveLeaf, leaveWorktree, transcriptParts } from "../claude/transcript.ts";
import type { TurnResult } from "../claude/turn.ts";
import type { Environment } from "../protocol/environment.ts";
import { asFailure, STATUS } from "../system/failure.ts";
import { isWithin, stampOf } from "../system/files.ts";
import { log } from "../system/log.ts";
import { isRunning } from "../system/processes.ts";
import { Queue, settlesWithin } from "../system/waiting.ts";
import { choicesAfter, snapshotOf, withChoices } from "./chosen-settings.ts";
import { askUntilRead, ClaudeSlot, type Question, type Waiting } from "./claude-slot.ts";
import { FileHistory } from "./file-history.ts";
import { type InputFolder, removeInputsOf } from "./input-folders.ts";
import { doubtNotes, takeNews, withNotes } from "./notes.ts";
import { goOnWithCopy, isOpenInClaude, TranscriptWatch } from "./other-claudes.ts";
import { Standing } from "./standing.ts";
import { Store } from "./store.ts";
import type { Need } from "./supply/fit.ts";
import type { Forecast, Supply } from "./supply/supply.ts";
import { dropBackup, restoreBackup, settleRetry } from "./undo.ts";

const ONE_QUESTION = "each question gets its own claude";

/** What goes into the system prompt beside claude's own. */
export interface Prompts {
  /** For a new conversation, which keeps it. Read only when it is needed. */
  standing: () => string | undefined;
  /** From --system or --role. A new conversation keeps this too. */
  extra?: string;
}

export interface TurnWithChanges extends TurnResult {
  /** The files that its tools have changed. */
  changed?: string[];
}

/**
 * A conversation outlives its processes. Each question brings the launch that it needs; when the running claude does
 * not fit, or there is none, another resumes the transcript. A cd, an idle stop and a crash are all that one path.
 */
export class Conversation {
  readonly store: Store;
  /** The last question, if it failed and so is not in the transcript. */
  failedQuestion: { message: Message; inPlanMode: boolean; inputs?: InputFolder } | undefined;
  readonly files: FileHistory;
  readonly standing: Standing;
  private readonly slot: ClaudeSlot;
  private readonly queue = new Queue();
  private readonly watch = new TranscriptWatch();
  private system: string | undefined;
  /** What happened while nobody was asking. */
  private readonly untold = new Set<string>();
  /** As this shell last left it. */
  private hadTurn = false;

  constructor(
    directory: string,
    readonly name: string | undefined,
    private readonly supply: Supply,
    /** Takes a background task of claude's, and returns whether the user will be shown its report. */
    private readonly followTask: (task: BackgroundTask) => boolean,
  ) {
    this.slot = new ClaudeSlot(supply);
    this.store = new Store(directory);
    this.files = new FileHistory(this.store);
    this.standing = new Standing(this.store);
  }

  /** Its claude, if that is running and has heard every turn. */
  get runningClaude(): Session | undefined {
    return this.claudePid && this.isUpToDate ? this.slot.session : undefined;
  }

  get claudePid(): number | undefined {
    return this.slot.session?.process?.pid;
  }

  get lastRestart(): ClaudeSlot["lastRestart"] {
    return this.slot.lastRestart;
  }

  get answering(): boolean {
    return this.slot.session?.answering ?? false;
  }

  get hasBackgroundWork(): boolean {
    return !this.answering && this.slot.session?.busy === true;
  }

  get busy(): boolean {
    return this.queue.length > 0 || (this.slot.session?.busy ?? false);
  }

  /** Takes its place in the queue before it returns. What `makeRoom` undoes is put back, unless something comes of it. */
  ask(question: Question, prompts: Prompts, makeRoom?: () => void): Promise<TurnWithChanges> {
    const { launch, message, listener, signal, idleMs } = question;
    return this.exclusively(signal, listener.waiting.bind(listener), async () => {
      if (this.hadTurn && !this.store.record.id)
        listener.notice("another shell has deleted or emptied this conversation, so this starts a new one");
      const isShared = isOpenInClaude(this.store, launch.env);
      if (makeRoom || isShared)
        await this.evict(isShared ? "the conversation is open in claude itself" : "a question was asked again");
      if (isShared) listener.notice(goOnWithCopy(this.store, launch));
      makeRoom?.();
      question.inputs?.giveTo(this.store);
      const earlierFailure = this.failedQuestion;
      const isRetry = earlierFailure?.message.attachments.some((one) => message.attachments.includes(one));
      const inputs = (isRetry && earlierFailure?.inputs) || question.inputs;
      this.failedQuestion = makeRoom ? undefined : { message, inPlanMode: launch.mode === "plan", inputs };
      let worthKeeping = false;
      try {
        const result = await askUntilRead(() => this.attempt(question, prompts));
        if (await this.conclude(result, launch.env)) this.failedQuestion = undefined;
        if (!isRetry) earlierFailure?.inputs?.discard();
        worthKeeping = !result.problem || result.ranTools;
        const { changed, problem } = (await this.files.reportOn(result.questionUuid)) ?? {};
        if (problem) listener.notice(problem);
        for (const news of this.untold) listener.notice(news);
        this.untold.clear();
        if (this.store.unsaved)
          listener.notice(`${this.store.unsaved}. Until that is mended, only this shell knows of this turn`);
        return { ...result, changed };
      } catch (error) {
        if (asFailure(error).status === STATUS.usage) this.failedQuestion = earlierFailure;
        throw error;
      } finally {
        const restores = makeRoom !== undefined && !worthKeeping;
        if (this.slot.disposable) await this.slot.stop(ONE_QUESTION);
        else if (restores) await this.slot.stop("a question that was asked again failed");
        else await this.slot.endGrant();
        if (restores) restoreBackup(this.store);
        else if (makeRoom) dropBackup(this.store);
        this.watch.noteEnd(this.store.record.id, launch.env);
        this.hadTurn = this.store.record.id !== undefined;
        this.slot.stopWhenIdle(idleMs);
      }
    });
  }

  /** Gets claude ready without an API call, as for cc_open. `use` may then send it requests. */
  open(
    launch: Launch,
    prompts: Prompts,
    idleMs: number,
    waiting: Waiting,
    use?: (claude: Session) => Promise<void>,
  ): Promise<void> {
    return this.exclusively(waiting.signal, undefined, async () => {
      if (isOpenInClaude(this.store, launch.env)) return;
      const session = await this.sessionFor(launch, prompts, waiting);
      await use?.(session);
      if (this.slot.disposable) await this.slot.stop(ONE_QUESTION);
      this.slot.stopWhenIdle(idleMs);
    });
  }

  /** What a question with this launch would have to start. Undefined if it has its claude, or that cannot be told. */
  needFor(wanted: Launch, prompts: Prompts): Need | undefined {
    const { launch } = this.withPrompts(wanted, prompts);
    const isServed = this.queue.length > 0 || (this.isUpToDate && this.slot.fits(launch));
    return isServed ? undefined : this.needAsStored(launch);
  }

  /** A claude that finishes its start reads the transcript, so it must first become the conversation's only one. */
  resumeAhead(forecast: Forecast, signal: AbortSignal): Promise<void> {
    const { launch } = forecast;
    return this.exclusively(signal, undefined, async () => {
      if (isOpenInClaude(this.store, launch.env) || this.slot.session?.busy) return;
      const claude = await this.supply.startAhead({ ...forecast, ...(await this.makeWayFor(launch)) }, signal);
      if (claude) this.recordOwner(claude.session, launch.env);
    });
  }

  /** It has begun, and starting its claude here would not end one in another shell. */
  get isFreeToResume(): boolean {
    const { id, claude } = this.store.record;
    return id !== undefined && (this.ownsRecord || !claude || !isRunning(claude));
  }

  /** Stops claude once earlier questions are done, then runs `work` as the conversation's only owner. */
  withoutClaude<T>(signal: AbortSignal, waiting: (what: string) => void, work: () => T | Promise<T>): Promise<T> {
    return this.exclusively(signal, waiting, async () => {
      await this.evict("a command such as /undo or /open needed the conversation to itself");
      this.hadTurn = false;
      return work();
    });
  }

  /** Runs `work` once earlier questions are done, and all that they did to files is on record. */
  withFiles<T>(
    env: Environment,
    signal: AbortSignal,
    waiting: (what: string) => void,
    work: () => T | Promise<T>,
  ): Promise<T> {
    return this.exclusively(signal, waiting, () => this.files.settle(env).then(work));
  }

  /** Stops claude once earlier questions are done. */
  stopClaude(): Promise<void> {
    return this.queue.add(async () => {
      await this.slot.stop("the shell left the conversation");
      await this.files.dropIndexes();
    });
  }

  async close(): Promise<void> {
    await this.slot.close();
    // The turn that was just cut short still has its books to close.
    await settlesWithin(this.stopClaude(), 300);
    this.discardIfUnused();
  }

  discardIfUnused(): void {
    const unused =
      !this.name &&
      !stampOf(this.store.ledgerPath) &&
      !this.store.record.id &&
      !this.store.record.movedTo &&
      !stampOf(this.store.retryBackup);
    if (!unused || !stampOf(this.store.directory)) return;
    removeInputsOf(this.store);
    rmSync(this.store.directory, { recursive: true, force: true });
  }

  private get ownsRecord(): boolean {
    return this.store.record.claude?.pid === this.claudePid;
  }

  /** Our claude has heard every turn. While it works in the background, the new ones may be its own. */
  private get isUpToDate(): boolean {
    return this.ownsRecord && (this.slot.session?.busy === true || !this.watch.hasOthersTurns);
  }

  private exclusively<T>(
    signal: AbortSignal,
    waiting: ((what: string) => void) | undefined,
    work: () => Promise<T>,
  ): Promise<T> {
    if (this.queue.length > 0) waiting?.(this.answering ? "for an earlier question" : "for claude to start");
    return this.queue.add(async () => {
      signal.throwIfAborted();
      this.store.unsaved = undefined;
      const unlock = await this.store.lock(signal, () =>
        waiting?.("for another shell that is using this conversation"),
      );
      try {
        if (stampOf(this.store.retryBackup)) await settleRetry(this.store);
        return await work();
      } finally {
        unlock();
      }
    });
  }

  private async attempt(question: Question, prompts: Prompts): Promise<TurnResult> {
    const { launch, message } = question;
    const session = await this.sessionFor(launch, prompts, question);
    const chosen = withChoices(launch, this.store.record);
    const { exposure } = chosen;
    if (JSON.stringify(exposure) !== JSON.stringify(this.store.record.exposure)) this.store.update({ exposure });
    await session.useMode(chosen);
    const before = isCommand(message) ? await snapshotOf(session) : undefined;
    const result = await this.askWithNews(session, question);
    this.standing.servers = session.servers.states;
    const waitsForServers = session.servers.areListedInRequests || undefined;
    if (!result.problem && waitsForServers !== this.store.record.waitsForServers)
      this.store.update({ waitsForServers });
    if (before && result.localCommand && !result.problem)
      this.store.update(await choicesAfter(message.text, session, before, this.store.record));
    return result;
  }

  private async askWithNews(session: Session, { message, notes, listener, signal }: Question): Promise<TurnResult> {
    const news = takeNews(this.store, notes);
    let wasHeard = false;
    try {
      const result = await session.ask(await withNotes(message, news), listener, signal);
      wasHeard = !result.problem && !result.localCommand;
      return result;
    } finally {
      const topics = news.map(({ topic }) => topic);
      if (!wasHeard) doubtNotes(this.store, topics);
    }
  }

  private async sessionFor(wanted: Launch, prompts: Prompts, waiting: Waiting): Promise<Session> {
    this.slot.cancelIdleStop();
    const { launch, kept } = this.withPrompts(wanted, prompts);
    this.system = kept;
    const running = this.isUpToDate && (await this.slot.reuse(launch, waiting.listener));
    if (running) return running;

    const need = await this.makeWayFor(launch);
    const { resume } = need;
    if (this.store.record.id && !resume) this.abandon("is gone", waiting);
    else {
      try {
        return this.recordOwner(await this.slot.start(need, waiting, this.observer(launch)), launch.env);
      } catch (error) {
        if (!(error instanceof StartFailure) || !resume) throw error;
        if (/No conversation found/.test(error.message) || !this.store.transcript(launch.env).includes('"uuid"'))
          this.abandon("cannot be read", waiting);
        else if (resume.at && error.message.includes(resume.at)) this.store.update({ resumeAt: undefined });
        else throw error;
      }
    }
    return this.sessionFor(wanted, prompts, waiting);
  }

  /** Ends every claude that has the conversation, unless that is one which was started ahead for this very launch. */
  private async makeWayFor(launch: Launch): Promise<Need> {
    const { record } = this.store;
    const stored = this.needAsStored(launch);
    const ahead = stored && this.supply.find(stored)?.session.process;
    if (stored && ahead && ahead.pid === record.claude?.pid && !this.watch.hasOthersTurns) return stored;
    await this.evict(this.isUpToDate ? this.slot.whyUnfit(launch) : "the conversation went on elsewhere");
    const resume = this.store.resumePoint(launch);
    if (resume && record.cwd !== launch.cwd) this.followUser(resume.transcript, launch.cwd);
    this.watch.noteEnd(record.id, launch.env);
    return { launch, resume, chosen: record };
  }

  /** It changes nothing, and so is undefined while the transcript is missing or in several parts. */
  private needAsStored(launch: Launch): Need | undefined {
    const { record } = this.store;
    if (!record.id) return { launch, chosen: record };
    const [transcript, ...others] = transcriptParts(claudeHome(launch.env), record.id);
    if (!transcript || others.length > 0) return undefined;
    return { launch, chosen: record, resume: { transcript, at: record.resumeAt } };
  }

  private recordOwner(session: Session, env: Environment): Session {
    const claude = session.process && { ...session.process, refreshLock: refreshLockOf(env) };
    this.store.update({ claude, name: this.name });
    return session;
  }

  /** claude would go back to a worktree that it had entered, wherever the user has gone since. */
  private followUser(transcript: string, cwd: string): void {
    const worktree = leaveWorktree(transcript);
    if (worktree && !isWithin(cwd, worktree))
      this.untold.add(`claude has left the worktree ${worktree} to follow you. Its work stays there`);
  }

  /** `kept` is the part of the system prompt that the conversation keeps. */
  private withPrompts(launch: Launch, prompts: Prompts): { launch: Launch; kept: string | undefined } {
    const { record } = this.store;
    const extra = prompts.extra && !(record.id && record.system?.includes(prompts.extra)) ? prompts.extra : undefined;
    const system = [record.id ? record.system : prompts.standing(), extra].filter(Boolean).join("\n\n") || undefined;
    // A renewed prompt names the present directory, and so would cost the prompt cache at each cd.
    const renewPrompt = record.id !== undefined && extra !== undefined;
    return {
      launch: { ...launch, appendedPrompt: system, renewPrompt },
      kept: record.id ? record.system : system,
    };
  }

  private abandon(why: string, { listener }: Waiting): void {
    const { id } = this.store.record;
    log(`fallback: the conversation's transcript ${why}, so a new one begins`);
    if (this.store.answeredTurns() > 0)
      listener.notice(
        `the transcript of conversation ${id} ${why}, so this starts a new one. If it comes back, /resume ${id?.slice(0, 8)} goes on with it`,
      );
    this.store.setAside();
  }

  /** Ends our claude, and one that another shell or a dead helper has on this conversation. */
  private async evict(why: string): Promise<void> {
    await Promise.all([this.slot.stop(why), this.supply.dismissReadersOf(this.store.record.id)]);
    await this.store.endClaude();
  }

  private observer({ cwd, env }: Launch): SessionObserver {
    return {
      // Saved when the turn begins, so that a kill in the middle of it finds the conversation on record.
      identified: (id) => {
        const known = this.store.record.id;
        if (known && known !== id) this.store.setAside();
        const place = this.store.placeAfterTurnIn(cwd);
        this.store.update({
          id,
          ...place,
          home: claudeHome(env),
          system: this.system,
          resumeAt: undefined,
          movedTo: undefined,
        });
      },
      compacted: () => doubtNotes(this.store),
      exposed: (exposure) => this.store.update({ exposure }),
      files: this.files,
      taskStarted: (task) => {
        if (this.followTask(task)) return;
        void task.ended.then(
          ({ report }) =>
            report && this.untold.add("claude has also reported on a background task; /log shows what it said"),
        );
      },
      spent: (cost, usage) => {
        this.watch.noteEnd(this.store.record.id, env);
        this.store.addSpending({ outcome: "background", cost_usd: cost, usage });
      },
    };
  }

  /** Returns whether the question stays in the conversation. */
  private async conclude(
    { problem, cost, usage, model, ranTools, questionUuid, context }: TurnResult,
    env: Environment,
  ): Promise<boolean> {
    const outcome = problem === undefined ? "answered" : problem === "interrupted" ? problem : "failed";
    if (problem !== "command" || cost > 0)
      this.store.addSpending({ outcome, model, cost_usd: cost, usage, context, question: questionUuid });
    // A hook can stop a question and yet leave it in the conversation.
    const stays = problem !== "hook" || pointBefore(this.store.transcript(env), questionUuid) !== undefined;
    const rejected = outcome === "failed" && problem !== "died" && problem !== "command" && !ranTools && stays;
    // A process can go on failing with 401 after a new login.
    if (rejected || problem === "login")
      await this.slot.stop(rejected ? "the API rejected the last question" : "its login was refused");
    if (rejected) this.takeBack(questionUuid, env);
    this.store.keepCopy(env);
    return stays && !rejected;
  }

  /** claude merges a failed question into the next, so one input that the API rejects would spoil all later ones. */
  private takeBack(questionUuid: string, env: Environment): void {
    const point = pointBeforeRejected(this.store.transcript(env), questionUuid);
    if (point) {
      this.store.update({ resumeAt: point });
      for (const part of transcriptParts(claudeHome(env), this.store.record.id ?? "")) moveLeaf(part, point);
    } else if (point === null && this.store.answeredTurns() === 0) this.store.reset();
  }
}
