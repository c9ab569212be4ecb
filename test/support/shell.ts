// A shell as ask/ sees it, with no shell process: requests go straight to the door. See test/README.md.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Readable } from "node:stream";
import { onTestFinished } from "vitest";
import { startForRest, startForTyping } from "../../src/ask/ahead/start-ahead.ts";
import { Door } from "../../src/ask/door.ts";
import { displayOf } from "../../src/protocol/display.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { placesDirectory } from "../../src/settings/paths.ts";
import { interruption } from "../../src/system/failure.ts";
import { namesIn } from "../../src/system/files.ts";
import { TIMERS } from "../../src/system/timers.ts";
import { NEVER } from "../../src/system/waiting.ts";
import { createSandbox, waitUntil } from "./sandbox.mjs";

/** "mock", or the release that this run is on. */
export const CLAUDE = process.env.TEST_CLAUDE ?? "mock";

/** Takes the options of createSandbox. Everything ends with the test, which fails if a process is left. */
export async function openShell(options = {}) {
  const sandbox = await createSandbox({ claude: CLAUDE, ...options });
  const shells = [];
  onTestFinished(async () => {
    await Promise.all(shells.map((shell) => shell.close()));
    await sandbox.close();
  });
  return new TestShell(sandbox, shells);
}

/** Changes waits of src/system/timers.ts until the test ends. */
export function setTimers(timers) {
  const before = { ...TIMERS };
  Object.assign(TIMERS, timers);
  onTestFinished(() => void Object.assign(TIMERS, before));
}

class TestShell {
  /** Shell variables that are not exported. */
  variables = {};

  constructor(sandbox, shells) {
    this.sandbox = sandbox;
    this.shells = shells;
    this.cwd = sandbox.cwd;
    /** The exported variables. */
    this.env = { ...sandbox.env };
    this.directory = sandbox.path(`shell-${shells.push(this)}`);
    mkdirSync(this.directory, { mode: 0o700 });
    this.startHelper();
  }

  /** Another tab of the same user. */
  anotherShell() {
    return new TestShell(this.sandbox, this.shells);
  }

  /** Makes the directory if need be. */
  cd(path) {
    this.cwd = resolve(this.cwd, path);
    mkdirSync(this.cwd, { recursive: true });
  }

  /** A path is relative to the shell's directory, or starts with ~/. Returns the whole path. */
  write(path, content) {
    const file = resolve(this.cwd, path.replace(/^~/, this.env.HOME));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  /** Takes what `start` takes, and resolves to `{ status, stdout, stderr, reply, prompts }`. */
  ask(...words) {
    return this.start(...words).finished;
  }

  /** The answer without its newline. Throws unless the status is 0. */
  async answer(...words) {
    const { status, stdout, stderr } = await this.ask(...words);
    if (status !== 0) throw new Error(`status ${status}: ${stderr}`);
    return stdout.replace(/\n$/, "");
  }

  async json(...words) {
    return JSON.parse((await this.ask("--json", ...words)).stdout);
  }

  /**
   * Asks without waiting. An object may follow the words: `stdin` (text, bytes or a stream), `terminal` (true, or a
   * part of the display), `answers` (for prompts, in order, each a text or a function; without it nobody can be asked), `runProgram`, `typedAhead`, and fields of the request.
   */
  start(...words) {
    const {
      stdin,
      terminal,
      answers,
      runProgram,
      typedAhead = "",
      ...fields
    } = typeof words.at(-1) === "object" ? words.pop() : {};
    const onTerminal = Boolean(terminal);
    const request = { ...this.request(words, terminal), ...(stdin !== undefined && { stdin: "data" }), ...fields };
    const leaving = new AbortController();
    const seen = { stdout: "", stderr: "", prompts: [] };
    let onKeys;
    const asker = {
      signal: leaving.signal,
      out: (text) => (seen.stdout += text),
      err: (text) => (seen.stderr += text),
      inForeground: () => onTerminal,
      open: () => (stdin instanceof Readable ? stdin : Readable.from([Buffer.from(stdin ?? "")])),
      drained: () => Promise.resolve(),
      runProgram,
      takeKeyboard: (listener) => (onKeys = listener)(typedAhead),
      releaseKeyboard: async () => void (onKeys = void onKeys?.(undefined)),
      async prompt(prompt) {
        seen.prompts.push(prompt);
        const answer = answers.shift();
        return typeof answer === "function" ? answer() : answer;
      },
      ...(!answers && { prompt: undefined }),
    };
    const finished = this.door.enter(request, asker).then((outcome) => ({ ...outcome, ...seen }));
    const type = async (keys) => (await waitUntil(() => onKeys))(keys);
    return {
      seen,
      finished,
      type,
      holdsKeyboard: () => onKeys !== undefined,
      interrupt: () => leaving.abort(interruption()),
    };
  }

  /** What the helper does when the shell rests at its prompt. Resolves once the claudes for that have been started. */
  async rest() {
    const before = TIMERS.ahead;
    TIMERS.ahead = 0;
    await startForRest(this.session, this.request([]), NEVER).finally(() => (TIMERS.ahead = before));
    await this.startsLogged();
  }

  /** What the helper does when `ask` and these options have been typed. */
  async type(...options) {
    await startForTyping(this.session, this.request(options), NEVER);
    await this.startsLogged();
  }

  startsLogged() {
    const logged = (pid) => this.sandbox.claudeStarts().some((start) => start.pid === pid);
    return waitUntil(() => this.unasked().every(logged));
  }

  /** The pids of the claudes, in all shells, that nobody has asked anything. */
  unasked() {
    return namesIn(placesDirectory(environmentOf(this.env))).flatMap((name) => Number(name.split("-")[2]) || []);
  }

  request(words, terminal) {
    const variables = { ...this.env, ...this.variables };
    const size = { stdoutIsTerminal: Boolean(terminal), stderrIsTerminal: Boolean(terminal), columns: 80 };
    return {
      args: words,
      cwd: this.cwd,
      env: environmentOf(this.env),
      variables,
      stdin: terminal ? "terminal" : "none",
      display: { ...displayOf(size, variables), ...terminal },
      shell: "zsh 5.9",
      name: "ask",
    };
  }

  /** As when the helper was replaced: only what is on disk carries over. */
  async replaceHelper() {
    await this.close();
    this.startHelper();
  }

  startHelper() {
    this.door = new Door({ directory: this.directory, socket: `${this.directory}/socket` });
    this.session = this.door.session;
  }

  close() {
    return this.door.close();
  }
}

/** The directive that answers "true" if the text is anywhere in the request. */
export const sees = (text) => `%sees ${Buffer.from(text).toString("base64")}`;

/** The directive that calls a tool. */
export const tool = (name, input) => `%tool ${name} ${JSON.stringify(input)}`;
