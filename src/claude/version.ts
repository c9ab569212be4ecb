import { execFile } from "node:child_process";
import { Failure } from "../system/failure.ts";
import { isOlder } from "../system/versions.ts";
import { findClaude, type Launch, programStamp } from "./launch.ts";

/** Earlier releases lack what plan mode and our guards rely on. */
const OLDEST_SUPPORTED = "2.1.281";
const ANSWER_MS = 15_000;

const versions = new Map<string, Promise<string | undefined>>();

/** For a claude that does not name its version as it starts. Undefined if it will not say. */
export function versionOf(launch: Pick<Launch, "bin" | "cwd" | "env">): Promise<string | undefined> {
  const program = programStamp(launch);
  const options = { cwd: launch.cwd, env: launch.env.variables, timeout: ANSWER_MS };
  const ask = (resolve: (version: string | undefined) => void): unknown =>
    execFile(findClaude(launch), ["--version"], options, (_, text) =>
      resolve(/\d+\.\d+\.\d+/.exec(text)?.[0]),
    ).stdin?.end();
  const version = versions.get(program) ?? new Promise(ask);
  versions.set(program, version);
  return version;
}

export class TooOld extends Failure {}

export function requireSupported(version: string | undefined): void {
  if (version && isOlder(version, OLDEST_SUPPORTED))
    throw new TooOld(`claude ${version} is too old, since cc-shell needs ${OLDEST_SUPPORTED}; run \`claude update\``);
}
