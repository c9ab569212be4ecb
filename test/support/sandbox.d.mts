// What bench/ and scripts/, which are type-checked, use of sandbox.mjs.
import type { ChildProcessWithoutNullStreams } from "node:child_process";

export const REPO: string;
export const RELEASES: [string, ...string[]];

type Variables = Record<string, string>;

export interface Sandbox {
  env: Variables;
  cwd: string;
  path(...parts: string[]): string;
  spawn(program: string, args?: string[], options?: { env?: Variables }): ChildProcessWithoutNullStreams;
  run(
    program: string,
    args?: string[],
    options?: { env?: Variables },
  ): Promise<{ status: number | null; stdout: string; stderr: string }>;
  runScript(code: string, options?: { load?: boolean }): Promise<{ status: number | null; stdout: string }>;
  apiRequests(): import("../../bench/uncached.mjs").Request[];
  processes(): number[];
  close(): Promise<void>;
}

export function createSandbox(options?: {
  claude?: string;
  shell?: string;
  env?: Variables;
  delayMs?: number;
  logs?: boolean | "requests";
}): Promise<Sandbox>;

export function waitUntil<T>(condition: () => T | Promise<T>, timeoutMs?: number): Promise<T>;
