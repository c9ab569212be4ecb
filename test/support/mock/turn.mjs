import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { blocksOf } from "../model/directives.mjs";
import { stepsOf, USAGE } from "../model/stream.mjs";
import { randomUuid } from "../model/uuid.mjs";
import { hasFault, takeFaultsFromQuestion } from "./faults.mjs";
import { ApiError, callModel } from "./model-call.mjs";
import { planReminder } from "./plan-mode.mjs";
import { customCommand, mentionedFiles, slashCommandIn } from "./question.mjs";
import { useTool } from "./tools.mjs";

const SCHEMA_REMINDER =
  "[structured-output-enforce] You MUST call the StructuredOutput tool to complete this request. Call this tool now.";

/** Everything from taking queued messages to their one result. */
export class Turn {
  denials = [];
  structuredOutput;
  /** What claude keeps beside the last tool's result, for its own screen. */
  toolDetails;
  #usage = { ...USAGE, input_tokens: 0, output_tokens: 0 };
  #started = Date.now();
  #calls = 0;
  /** One of the user's own. */
  #command;
  #interruption = new AbortController();
  signal = this.#interruption.signal;

  constructor(session, questions) {
    this.session = session;
    this.question = questions.at(-1);
    this.blocks = questions.flatMap(({ message }) => blocksOf(message));
  }

  /** Resolves to the result event. */
  async run() {
    takeFaultsFromQuestion(this.question.origin ? "" : this.blocks.map((block) => block.text ?? "").join("\n"));
    if (hasFault("unsolicited")) this.#playBackgroundTurn();
    const outcome = this.#runLocalCommand() ?? (await this.#converse().catch((error) => this.#outcomeOf(error)));
    const { uuid, origin } = this.question;
    return this.#result({ ...outcome, user_message_uuid: uuid, origin });
  }

  interrupt() {
    this.#interruption.abort();
  }

  countUsage() {
    this.#usage.input_tokens += USAGE.input_tokens;
    this.#usage.output_tokens += USAGE.output_tokens;
  }

  get #isLiteral() {
    return this.question.client_composed;
  }

  #runLocalCommand() {
    const { session } = this;
    const command = !this.#isLiteral && slashCommandIn(this.blocks);
    if (!command) return undefined;
    const isEnabled = !session.options["disable-slash-commands"];
    const prompt = isEnabled && customCommand(command);
    if (prompt) {
      this.#command = command;
      return void (this.blocks = [...this.blocks.slice(0, -1), ...text(prompt)]);
    }
    if (!["clear", "new", "reset"].includes(command.name)) return undefined;

    if (isEnabled && !hasFault("deaf-clear")) session.clear();
    session.announceTurn();
    if (isEnabled) return { result: "", local_command: "clear" };
    const result = `/${command.name} isn't available in this environment.`;
    const local_command_outcome = { kind: "unavailable_headless" };
    session.emit({ type: "assistant", message: synthetic(result), parent_tool_use_id: null, local_command_outcome });
    return { result };
  }

  async #converse() {
    const { session, signal } = this;
    if (session.hostServers.names.length > 0) await session.hostServers.connect();
    const attachments = this.#isLiteral ? [] : mentionedFiles(this.blocks);
    const uuid = this.question.uuid || randomUuid();
    if (this.#command) session.transcript.add({ role: "user", content: noteOn(this.#command) }, { uuid });
    const fields = this.#command ? { isMeta: true } : { uuid, permissionMode: session.mode };
    session.transcript.add({ role: "user", content: this.blocks }, fields);
    if (session.mode === "plan") attachments.push(planReminder());
    if (attachments.length > 0) session.transcript.add({ role: "user", content: attachments }, { isMeta: true });
    session.announceTurn();
    if (hasFault("silent")) await sleep(600_000, undefined, { signal });
    if (hasFault("subagent")) this.#playAside("subagent text", "toolu_subagent");

    let reminders = "json-schema" in session.options ? 1 : 0;
    for (;;) {
      this.#calls++;
      const blocks = await callModel(this);
      const last = blocks.at(-1);
      if (last.type === "tool_use") {
        await session.callHook(
          "PreToolUse",
          { tool_name: last.name, tool_input: last.input, tool_use_id: last.id },
          signal,
        );
        this.toolDetails = undefined;
        const content = [await useTool(last, this)];
        session.record(
          { role: "user", content },
          { tool_use_result: this.toolDetails },
          { toolUseResult: this.toolDetails },
        );
        const verdict = await session.callHook("PostToolBatch", { tool_calls: [{ tool_name: last.name }] }, signal);
        if (signal.aborted) return this.#interrupted("aborted_tools", " for tool use");
        if (verdict?.continue === false)
          return { result: "", stop_reason: "tool_use", terminal_reason: "hook_stopped" };
        if (this.structuredOutput) return this.#answered(JSON.stringify(this.structuredOutput));
        session.takeSteering();
      } else if (!this.structuredOutput && reminders-- > 0) {
        session.record({ role: "user", content: text(SCHEMA_REMINDER) }, { isSynthetic: true }, { isMeta: true });
      } else {
        const answer = blocks.map((block) => block.text ?? "").join("");
        return this.#answered(hasFault("empty") ? "" : answer);
      }
      await setImmediate(undefined, { signal });
    }
  }

  #answered(result) {
    return { result, structured_output: this.structuredOutput, stop_reason: "end_turn", terminal_reason: "completed" };
  }

  #outcomeOf(error) {
    if (this.signal.aborted) return this.#interrupted("aborted_streaming", "");
    if (!(error instanceof ApiError)) throw error;
    const fields = { error: error.kind, is_api_error_message: true };
    this.session.record(synthetic(error.message), fields, { isApiErrorMessage: true });
    const outcome = { is_error: true, result: error.message, stop_reason: "stop_sequence" };
    return {
      ...outcome,
      terminal_reason: "api_error",
      api_error_status: error.status,
    };
  }

  #interrupted(terminal_reason, suffix) {
    this.session.record({ role: "user", content: text(`[Request interrupted by user${suffix}]`) });
    const errors = ["[ede_diagnostic] result_type=user last_content_type=n/a stop_reason=null"];
    return { subtype: "error_during_execution", is_error: true, terminal_reason, errors };
  }

  #result(fields) {
    const { totalCost, modelUsage } = this.session.transcript;
    return {
      type: "result",
      subtype: "success",
      is_error: false,
      duration_ms: Date.now() - this.#started,
      duration_api_ms: Date.now() - this.#started,
      num_turns: this.#calls,
      stop_reason: null,
      total_cost_usd: totalCost,
      usage: this.#usage,
      modelUsage,
      model_usage_since_last_result: this.session.usageSinceLastResult(),
      permission_denials: this.denials,
      ...fields,
    };
  }

  #playBackgroundTurn() {
    this.session.announceTurn();
    this.#playAside("unsolicited text", null);
    this.session.emit(this.#result({ result: "unsolicited text", origin: { kind: "task-notification" } }));
  }

  #playAside(words, parent_tool_use_id) {
    let message;
    for (const { event, block } of stepsOf({ blocks: [{ type: "text", chunks: [words] }] }, this.session.model)) {
      message ??= event.message;
      if (event) this.session.emit({ type: "stream_event", event, parent_tool_use_id });
      else this.session.emit({ type: "assistant", message: { ...message, content: [block] }, parent_tool_use_id });
    }
  }
}

const text = (string) => [{ type: "text", text: string }];
const noteOn = ({ name, argument }) =>
  `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${argument}</command-args>`;
const synthetic = (string) => ({ role: "assistant", model: "<synthetic>", content: text(string) });
