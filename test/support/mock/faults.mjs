// Misbehaviour that the real claude cannot be made to show on demand. test/README.md describes each fault.
import { spawn } from "node:child_process";

const TURN_FAULTS = ["noise", "split", "unsolicited", "subagent", "empty", "silent", "ignore-interrupt", "die"];
const PROCESS_FAULTS = ["ignore-term", "orphan", "stale-login", "no-login"];
const ENVIRONMENT_FAULTS = ["no-stream-input", "no-holds", "no-claim", "no-version", "deaf-settings", "deaf-clear"];

const lasting = new Set();
let ofThisTurn = [];

export const hasFault = (name) => lasting.has(name) || ofThisTurn.includes(name);

export function takeFaultsFromEnvironment() {
  for (const name of (process.env.MOCK_FAULTS ?? "").split(",").filter(Boolean)) {
    if (![...TURN_FAULTS, ...PROCESS_FAULTS, ...ENVIRONMENT_FAULTS].includes(name))
      throw new Error(`MOCK_FAULTS: no fault is named ${name}`);
    keep(name);
  }
}

export function takeFaultsFromQuestion(text) {
  const names = text.match(/(?<=(?:^|\s)%)[a-z-]+(?=\s|$)/g) ?? [];
  ofThisTurn = names.filter((name) => TURN_FAULTS.includes(name));
  names.filter((name) => PROCESS_FAULTS.includes(name)).forEach(keep);
}

export const isLoggedIn = () => process.env.ANTHROPIC_API_KEY !== "" && !hasFault("no-login");

function keep(name) {
  lasting.add(name);
  // Like an MCP server that nobody stops: it stays in claude's process group and holds its stderr.
  if (name === "orphan") spawn("sleep", ["600"], { stdio: ["ignore", "ignore", "inherit"] }).unref();
}
