import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { blocksOf } from "../model/directives.mjs";
import { randomUuid } from "../model/uuid.mjs";
import { version } from "./release.mjs";

export const configDirectory = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
const projects = join(configDirectory, "projects");

export const transcriptPath = (id) => join(projects, process.cwd().replace(/[^a-zA-Z0-9]/g, "-"), `${id}.jsonl`);

/** One conversation: a chain of entries linked by `parentUuid`, in a file that is only ever appended to. */
export class Transcript {
  chain = [];
  /** The running totals that claude reports as `modelUsage`. */
  modelUsage = {};
  systemPrompt;
  #uncopied = [];

  constructor(id, persists) {
    this.id = id;
    this.path = transcriptPath(id);
    this.persists = persists;
  }

  static resume(target, lastUuid, persists) {
    const path = target.endsWith(".jsonl") ? target : locate(target);
    const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").flatMap(parseWhole) : [];
    const entries = new Map(lines.filter((line) => line.uuid).map((entry) => [entry.uuid, entry]));
    const leaf = [...entries.values()].at(-1);
    if (!leaf) throw new Error(`No conversation found with session ID: ${target}`);

    const transcript = new Transcript(leaf.sessionId, persists);
    for (let entry = leaf; entry; entry = entries.get(entry.parentUuid)) transcript.chain.unshift(entry);
    if (lastUuid) {
      transcript.chain.length = transcript.chain.findIndex((entry) => entry.uuid === lastUuid) + 1;
      if (transcript.chain.length === 0) throw new Error(`No message found with message.uuid of: ${lastUuid}`);
    }
    // claude goes on beside the file that it read.
    transcript.path = join(dirname(path), `${transcript.id}.jsonl`);
    if (!existsSync(transcript.path)) transcript.#uncopied = [...transcript.chain];
    transcript.modelUsage = lines.findLast((line) => line.type === "cost-state")?.modelUsage ?? {};
    transcript.systemPrompt = lines.find((line) => line.type === "mock-system-prompt")?.text;
    if (transcript.chain.at(-1).type === "user") {
      const content = [{ type: "text", text: "No response requested." }];
      transcript.add({ role: "assistant", model: "<synthetic>", content });
    }
    return transcript;
  }

  get totalCost() {
    return Object.values(this.modelUsage).reduce((sum, { costUSD }) => sum + costUSD, 0);
  }

  add(message, fields = {}) {
    const entry = {
      parentUuid: this.chain.at(-1)?.uuid ?? null,
      isSidechain: false,
      type: message.role,
      message,
      uuid: randomUuid(),
      timestamp: new Date().toISOString(),
      cwd: process.cwd(),
      sessionId: this.id,
      version,
      ...fields,
    };
    this.chain.push(entry);
    this.note(entry);
    return entry;
  }

  note(line) {
    if (!this.persists) return;
    mkdirSync(dirname(this.path), { recursive: true });
    const copies = this.#uncopied.splice(0).map((entry) => ({ ...entry, cwd: process.cwd() }));
    for (const entry of [...copies, line]) {
      appendFileSync(this.path, `${JSON.stringify({ ...entry, sessionId: this.id })}\n`);
    }
  }

  /** Claude saves its totals only as it leaves a conversation, so SIGKILL loses that process's share. */
  saveCost() {
    if (this.chain.length === 0 || !existsSync(this.path)) return;
    this.note({ type: "cost-state", totalCostUSD: this.totalCost, modelUsage: this.modelUsage });
  }

  /** Error replies are left out, which is how a failed question ends up merged into the next one. */
  apiMessages() {
    const messages = [];
    const said = this.chain.flatMap((entry) => (entry.isApiErrorMessage ? [] : (entry.message ?? steeringIn(entry))));
    for (const message of said) {
      const blocks = blocksOf(message);
      const previous = messages.at(-1);
      if (previous?.role !== message.role) {
        messages.push({ role: message.role, content: [...blocks] });
        continue;
      }
      const last = previous.content.pop();
      const joinsText = message.role === "user" && last.type === "text" && blocks[0]?.type === "text";
      previous.content.push(joinsText ? { ...last, text: `${last.text}\n` } : last, ...blocks);
    }
    return messages;
  }
}

function steeringIn({ attachment }) {
  if (attachment?.type !== "queued_command") return [];
  const words = attachment.prompt.map(({ text }) => text).join("\n");
  return {
    role: "user",
    content: `The user sent a new message while you were working:\n${words}\n\nThis is how it comes.`,
  };
}

function parseWhole(line) {
  try {
    return JSON.parse(line);
  } catch {
    return [];
  }
}

function locate(id) {
  const here = transcriptPath(id);
  if (existsSync(here) || !existsSync(projects)) return here;
  const elsewhere = readdirSync(projects).map((project) => join(projects, project, `${id}.jsonl`));
  return elsewhere.find(existsSync) ?? here;
}
