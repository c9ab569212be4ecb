import { existsSync } from "node:fs";
import type { Message } from "../../claude/message.ts";
import { type Asker, type Prompt, type Request, WAS_TYPING } from "../../protocol/request.ts";
import type { Screen } from "../../render/screen.ts";
import { TIMERS } from "../../system/timers.ts";
import { deferred, settlesWithin, sleep } from "../../system/waiting.ts";
import { isBatch, type Options } from "../options/parse.ts";
import type { ShellSession } from "../session/shell-session.ts";
import { Row } from "./row.ts";
import { UnsentWords } from "./unsent.ts";

const HINTS = { empty: "type to steer, Esc stops", typing: "Enter sends it to claude" };
const COMMAND = /^\/[\w:-]+(?=\s|$)/;
const LOOK_MS = 20;

/** Two holders would each put back the other's terminal modes. */
const holders = new WeakSet<ShellSession>();

/** Holds the keyboard from a request's first tool call to its end, and keeps what the user types for claude. */
export class Steering {
  /** Those of the question, if a line that came too late for it can follow it in a conversation. */
  followUpOptions: Options | undefined;
  private readonly row = new Row();
  private readonly entered: string[] = [];
  private file: UnsentWords | undefined;
  /** Settles once it is known what was typed before the keyboard was taken. */
  private readonly arrival = deferred();
  private hasBegun = false;
  private isHeld = false;
  private hadKeys = false;
  /** When a key other than Enter was last typed with the row in sight. */
  private lastWordsAt = 0;
  private lastKeyAt = -Infinity;

  constructor(
    private readonly session: ShellSession,
    private readonly request: Request,
    private readonly asker: Asker,
    private readonly screen: Screen,
  ) {}

  /** At a turn's first tool call. */
  begin(options: Options): void {
    const { session, request, asker } = this;
    if (this.hasBegun || holders.has(session) || !asker.takeKeyboard || !isAtKeyboard(request, options)) return;
    this.hasBegun = true;
    holders.add(session);
    const { directory } = session.setup;
    this.file = directory && !request.repl ? new UnsentWords(directory, request.name) : undefined;
    this.row.text = this.file?.read() ?? "";
    const prompt = asker.prompt?.bind(asker);
    const describeShell = asker.describeShell?.bind(asker);
    asker.prompt = prompt && ((asked, withdrawn) => this.promptBetweenWords(prompt, asked, withdrawn));
    // The shell can say nothing while it waits for the client that holds the keyboard.
    asker.describeShell =
      describeShell &&
      ((name) =>
        this.release()
          .then(() => describeShell(name))
          .finally(() => this.hold()));
    this.hold();
  }

  /** The lines that have been entered, which count as sent from now on. */
  take(): Message | undefined {
    const text = this.entered.splice(0).join("\n");
    if (!text) return undefined;
    this.show();
    this.screen.remark(text.replace(/^/gm, "> "));
    return { text, literal: true, attachments: [] };
  }

  /** After a turn: what was entered too late for it. Otherwise the keyboard is the shell's again. */
  async takeLate(): Promise<string | undefined> {
    if (!this.hasBegun) return undefined;
    // The rest of a sentence must not reach the shell by itself.
    await this.untilStill(TIMERS.typingPause / 2, () => this.entered.length > 0);
    if (this.entered.length === 0) await this.release();
    if (this.entered.length > 0) this.hold();
    return this.take()?.text;
  }

  /** Returns the words that were not sent, for an asker whose shell does not fetch them. */
  async end(): Promise<string | undefined> {
    if (!this.hasBegun) return undefined;
    await this.untilStill(TIMERS.typingPause / 2);
    this.screen.yield();
    await this.release();
    this.hasBegun = false;
    holders.delete(this.session);
    const words = this.unsent.trim();
    if (words && !this.request.editable && !this.request.repl) this.screen.remark(`· not sent: ${words}`);
    return words && !this.file ? this.unsent : undefined;
  }

  private get unsent(): string {
    return [...this.entered, this.row.text].filter(Boolean).join(" ");
  }

  private hold(): void {
    if (this.isHeld || !this.hasBegun || this.asker.signal.aborted) return;
    this.isHeld = true;
    this.asker.takeKeyboard?.((keys, columns) => {
      if (columns) this.screen.display.columns = columns;
      if (keys === undefined) this.isHeld = false;
      else if (this.hadKeys) this.row.take(keys, (line) => this.enter(line));
      else this.row.takeUnseen(keys);
      if (keys) this.lastKeyAt = performance.now();
      if (this.hadKeys && keys?.trim()) this.lastWordsAt = this.lastKeyAt;
      this.hadKeys ||= keys !== undefined;
      this.show();
      this.arrival.resolve();
    });
  }

  private async release(): Promise<void> {
    await this.asker.releaseKeyboard?.();
    this.isHeld = false;
  }

  private enter(line: string): boolean {
    const [name] = COMMAND.exec(line) ?? [];
    if (!name || existsSync(name)) return this.entered.push(line) > 0;
    this.screen.notice(`${name} waits for the end of the turn, and will then be on your command line; Ctrl+U drops it`);
    return false;
  }

  private show(): void {
    const { row, entered, isHeld } = this;
    const hint = isHeld ? HINTS[row.text ? "typing" : "empty"] : undefined;
    this.screen.show(this.hadKeys ? { typing: row.text, entered, hint } : {});
    this.file?.write(this.unsent);
  }

  private async untilStill(ms: number, isOver = (): boolean => false): Promise<void> {
    const isTyping = (): boolean => this.isHeld && this.row.isUnfinished && performance.now() - this.lastKeyAt < ms;
    while (isTyping() && !this.asker.signal.aborted && !isOver()) await sleep(LOOK_MS);
  }

  /** A prompt waits for a pause in the typing, and takes no word of an unfinished message for its answer. */
  private async promptBetweenWords(
    ask: NonNullable<Asker["prompt"]>,
    prompt: Prompt,
    withdrawn: AbortSignal,
  ): Promise<string | undefined> {
    await settlesWithin(this.arrival.promise, TIMERS.obey);
    for (let askedAt = Infinity; ;) {
      this.screen.resume();
      await this.untilStill(TIMERS.typingPause, () => withdrawn.aborted);
      this.screen.yield();
      const isInMessage = this.isHeld && this.lastWordsAt > (this.row.isUnfinished ? 0 : askedAt);
      askedAt = performance.now();
      const answer = await ask(isInMessage ? afterTyping(prompt) : prompt, withdrawn);
      if (answer !== WAS_TYPING) return answer;
    }
  }
}

/** The user has asked at a prompt, and nothing else has a use for their keys. */
function isAtKeyboard(
  { interactive, repl, sender, op, display, stdin, commandLine }: Request,
  options: Options,
): boolean {
  const isOnScreen = display.stdoutIsTerminal && display.stderrIsTerminal && !display.dumb;
  const isInScript = /^\s*(source|\.)\s/.test(commandLine?.text ?? "");
  // Whatever writes to a pipe that we do not read may still be running.
  const sharesTerminal = stdin === "data" && options["no-stdin"];
  const isAtPrompt = repl !== undefined || (interactive === true && !sender && op !== "widget" && !isInScript);
  return isAtPrompt && isOnScreen && !sharesTerminal && !isBatch(options) && !options.bg && !options.if;
}

function afterTyping(prompt: Prompt): Prompt {
  const answers = prompt.choices?.map((word) => word[0]).join(", ") ?? "a number";
  const text = `${prompt.text}\nOther words go on with your message. Type ${answers}, then Enter: `;
  return { ...prompt, text, questionLines: (prompt.questionLines ?? 1) + 1, afterTyping: true };
}
