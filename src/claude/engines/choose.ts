import { log } from "../../system/log.ts";
import { type Launch, programStamp } from "../launch.ts";
import type { EngineFactory } from "./engine.ts";
import { plainEngine } from "./plain.ts";
import { streamEngine } from "./stream.ts";

const REFUSED_STREAMING = /input-format|stream-json|streaming input/i;
/** Programs that refused streaming input, each as it was then, since an update may cure it. */
const plainOnly = new Set<string>();

export async function engineFor(launch: Launch): Promise<EngineFactory> {
  if (plainOnly.has(programStamp(launch))) return plainEngine;
  if (launch.engine !== "sdk") return streamEngine;
  const { loadSdk, sdkEngine } = await import("./sdk.ts");
  const sdk = await loadSdk(launch);
  return (setup) => sdkEngine(sdk, setup);
}

export function takesOneQuestion(launch: Launch): boolean {
  return launch.engine === "cold" || plainOnly.has(programStamp(launch));
}

/** True if this failure of a start is the first to show that the program needs the plain engine. */
export function learnFromFailure(launch: Launch, message: string): boolean {
  const program = programStamp(launch);
  if (!REFUSED_STREAMING.test(message) || plainOnly.has(program)) return false;
  plainOnly.add(program);
  log("fallback: this claude refuses streaming input, so each question gets its own");
  return true;
}
