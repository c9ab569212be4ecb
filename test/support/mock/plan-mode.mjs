// In plan mode the model writes its plan to a file, and ExitPlanMode shows the user that file.
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText } from "./files.mjs";
import { reminder } from "./question.mjs";
import { configDirectory } from "./transcript.mjs";

export const planFile = join(configDirectory, "plans", "mock-plan.md");

export const PLAN_TOOLS = {
  EnterPlanMode(_input, { session }) {
    session.changeMode("plan");
    return "Entered plan mode.";
  },
  ExitPlanMode(_input, { session }) {
    if (session.mode === "plan") session.changeMode("default");
    return "User has approved your plan. You can now start coding.";
  },
};

export function planReminder() {
  mkdirSync(dirname(planFile), { recursive: true });
  return reminder(`Plan mode is active. Write your plan to ${planFile}`);
}

export function withPlan(call) {
  const plan = call.name === "ExitPlanMode" && readText(planFile);
  return plan ? { ...call, input: { plan, planFilePath: planFile } } : call;
}
