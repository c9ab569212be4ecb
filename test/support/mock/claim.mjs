// A claude that starts with --await-claim has no project until `claim_session` names one.
import { statSync } from "node:fs";
import { hasFault } from "./faults.mjs";
import { Transcript } from "./transcript.mjs";

export const NOT_CLAIMED =
  "not_claimed: this process was started with --await-claim and has not been claimed; " +
  "send claim_session before the first message";

const START_UP_SETTINGS = ["env", "model", "agent", "apiKeyHelper", "permissions.defaultMode"];

export class Refusal extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

export function claim(session, { cwd, system_prompt, append_system_prompt }) {
  check(session, cwd);
  process.chdir(cwd);
  session.transcript = new Transcript(session.transcript.id, session.transcript.persists);
  session.changePrompt(system_prompt, append_system_prompt);
  session.settings.read(process.cwd());
  session.enterProject();
  return { status: "ok", cwd: process.cwd(), session_id: session.transcript.id };
}

export function requireClaim(session) {
  if (session.project) return;
  throw new Refusal(
    "not_claimed: this process is a spare waiting for claim_session; send this request after the claim",
  );
}

function check(session, cwd) {
  if (session.project) {
    throw new Refusal(
      "not_a_spare: claim_session is only accepted by a process started with --await-claim that has not been claimed yet",
    );
  }
  if (hasFault("no-claim")) throw new Refusal("claim_failed: the mock refuses every claim");
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal("cwd_not_found: the claim cwd does not exist or is not accessible");
  }
  session.settings.projectFiles(cwd).forEach(checkFile);
}

function checkFile({ source, settings }) {
  const valueOf = (path) => path.split(".").reduce((value, name) => value?.[name], settings);
  const key = START_UP_SETTINGS.find((path) => Object.keys(valueOf(path) ?? {}).length > 0);
  if (!key) return;
  const code = "project_settings_not_claimable";
  const name = source === "localSettings" ? "settings.local.json" : "settings.json";
  const reason = "which a cold start applies during start-up and a claim cannot; start this session cold";
  throw new Refusal(`${code}: ${name} in the claimed directory sets ${key}, ${reason}`, code);
}
