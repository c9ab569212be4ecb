import { readFileSync } from "node:fs";
import { randomUuid } from "../model/uuid.mjs";
import { HostServers } from "./host-servers.mjs";
import { loadProject } from "./project.mjs";
import { reminder } from "./question.mjs";
import { costOf, modelId, version } from "./release.mjs";
import { toolNames } from "./tools.mjs";
import { Transcript } from "./transcript.mjs";
import { Turn } from "./turn.mjs";

const CLEAR_NOTE =
  "<local-command-caveat>The command below was run directly in Claude Code.</local-command-caveat>\n\n" +
  "<command-name>/clear</command-name>";
const NO_USAGE = { inputTokens: 0, outputTokens: 0, cacheReadInputTokens: 0, cacheCreationInputTokens: 0, costUSD: 0 };

/** The state of one claude process: its conversation, its queue, and the requests that it waits on. */
export class Session {
  queue = [];
  tasks = new Map();
  hostHooks = {};
  /** The running turn, if any. */
  turn;
  lastResult;
  /** Missing while the process waits for a claim. */
  project;
  approvedRules = [];
  hostServers = new HostServers(this);
  #working;
  #unreportedUsage = {};
  #hostReplies = new Map();

  constructor({ options, transcript, print, settings }) {
    Object.assign(this, { options, transcript, print, settings });
    this.model = modelId(settings.model);
    const fromFlag = (flag) =>
      options[`${flag}-file`] ? readFileSync(options[`${flag}-file`], "utf8") : options[flag];
    this.systemPrompt = [fromFlag("system-prompt") ?? "You are a mock.", fromFlag("append-system-prompt")].join("\n");
    const lastMode = transcript.chain.findLast((entry) => entry.permissionMode)?.permissionMode;
    if (lastMode === "plan") options["permission-mode"] ??= lastMode;
    if (!options["await-claim"]) this.enterProject();
  }

  get mode() {
    return this.options["permission-mode"] ?? this.settings.effective.permissions?.defaultMode ?? "default";
  }

  changeMode(mode) {
    if (mode === this.mode) return;
    this.options["permission-mode"] = mode;
    this.emit({ type: "system", subtype: "status", status: null, permissionMode: mode });
  }

  enterProject() {
    this.project = loadProject(this.options, this.settings);
  }

  changePrompt(replacement, addition) {
    if (replacement !== undefined) this.systemPrompt = [replacement].flat().join("\n");
    if (addition) this.systemPrompt += `\n${addition}`;
  }

  enqueue(question) {
    this.queue.push(question);
    this.#lifecycle([question], "queued");
    this.#working ??= this.#work();
  }

  async idle() {
    await this.#working;
  }

  emit(event) {
    this.print({ uuid: randomUuid(), session_id: this.transcript.id, ...event });
  }

  /** Adds a message to the conversation and prints it, under one uuid. */
  record(message, eventFields, entryFields) {
    const { uuid, type } = this.transcript.add(message, entryFields);
    this.emit({ type, message, parent_tool_use_id: null, uuid, ...eventFields });
  }

  announceTurn() {
    this.emit({
      type: "system",
      subtype: "init",
      cwd: process.cwd(),
      model: this.model,
      tools: toolNames(this),
      mcp_servers: [...this.project.servers, ...this.hostServers.states],
      permissionMode: this.mode,
      claude_code_version: version,
    });
  }

  apiRequest() {
    const { transcript } = this;
    const effort = this.settings.effortFor(this.model);
    const keepsFirstPrompt = this.options["system-prompt-snapshot"] !== "off";
    if (keepsFirstPrompt && transcript.systemPrompt === undefined) {
      transcript.systemPrompt = this.systemPrompt;
      transcript.note({ type: "mock-system-prompt", text: this.systemPrompt });
    }
    const messages = transcript.apiMessages();
    messages[0].content.unshift(reminder(`Working directory: ${process.cwd()}\n${this.project.memory}`));
    return {
      model: this.model,
      system: [{ type: "text", text: keepsFirstPrompt ? transcript.systemPrompt : this.systemPrompt }],
      tools: toolNames(this).map((name) => ({ name })),
      messages,
      ...(effort && { output_config: { effort } }),
    };
  }

  charge(usage) {
    for (const byModel of [this.transcript.modelUsage, this.#unreportedUsage]) {
      const totals = (byModel[this.model] ??= { ...NO_USAGE });
      totals.contextWindow = 200_000;
      totals.inputTokens += usage.input_tokens;
      totals.outputTokens += usage.output_tokens;
      totals.costUSD += costOf(this.model, usage);
    }
  }

  usageSinceLastResult() {
    const usage = this.#unreportedUsage;
    this.#unreportedUsage = {};
    return usage;
  }

  clear() {
    this.emit({ type: "conversation_reset", new_conversation_id: randomUuid(), trigger: "clear" });
    this.transcript.saveCost();
    this.transcript = new Transcript(randomUuid(), this.transcript.persists);
    this.transcript.add({ role: "user", content: CLEAR_NOTE });
  }

  askHost(request, signal) {
    const request_id = randomUuid();
    this.print({ type: "control_request", request_id, request });
    signal.addEventListener("abort", () => {
      if (this.#hostReplies.has(request_id)) this.print({ type: "control_cancel_request", request_id });
      this.takeHostReply({ request_id, error: "AbortError" });
    });
    return new Promise((resolve) => this.#hostReplies.set(request_id, resolve));
  }

  /** The mock waits for the host's hook, but follows no decision of it. */
  async callHook(hook_event_name, fields, signal) {
    const fits = ({ matcher = ".*" }) => new RegExp(`^(${matcher})$`).test(fields.tool_name);
    const input = { hook_event_name, cwd: process.cwd(), ...fields };
    const [callback_id] = this.hostHooks[hook_event_name]?.find(fits)?.hookCallbackIds ?? [];
    if (callback_id && !signal.aborted) return this.askHost({ subtype: "hook_callback", callback_id, input }, signal);
  }

  /** What the user has sent during a tool joins the turn, beside that tool's result. */
  takeSteering() {
    const sent = this.queue.filter(({ origin }) => !origin);
    this.queue = this.queue.filter(({ origin }) => origin);
    this.#lifecycle(sent, "started");
    for (const { message } of sent) {
      const attachment = { type: "queued_command", commandMode: "prompt", prompt: message.content };
      this.transcript.add({}, { type: "attachment", message: undefined, attachment });
    }
  }

  takeHostReply({ request_id, response, error }) {
    const failure = { behavior: "deny", message: `Tool permission request failed: ${error}` };
    this.#hostReplies.get(request_id)?.(response ?? failure);
    this.#hostReplies.delete(request_id);
  }

  /** With stdin closed, no approval can arrive any more. */
  hostLeft() {
    for (const request_id of this.#hostReplies.keys()) this.takeHostReply({ request_id, error: "Stream closed" });
    delete this.options["permission-prompt-tool"];
    this.hostHooks = {};
  }

  async #work() {
    while (this.queue.length > 0) {
      // Messages that arrived during a turn are merged into one; a task's notification has a turn to itself.
      const notification = this.queue.findIndex((question) => question.origin);
      const questions = this.queue.splice(0, notification < 0 ? Infinity : notification || 1);
      this.#lifecycle(questions, "started");
      this.turn = new Turn(this, questions);
      this.lastResult = await this.turn.run();
      this.turn = undefined;
      this.emit(this.lastResult);
      this.#lifecycle(questions, this.lastResult.is_error ? "cancelled" : "completed");
    }
    this.#working = undefined;
  }

  #lifecycle(questions, state) {
    for (const { uuid } of questions) {
      if (uuid) this.emit({ type: "command_lifecycle", command_uuid: uuid, state });
    }
  }
}
