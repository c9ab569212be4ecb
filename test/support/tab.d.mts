// Types for the benchmark, which is type-checked.
import type { IPty } from "node-pty";
import type { Sandbox } from "./sandbox.mjs";

export function dialectOf(shell: string): string;
export function loadLine(dialect: string): string;
export function earlyLine(dialect: string): string;
export function writeRc(sandbox: Sandbox, dialect: string, ...lines: string[]): string;
export function openPty(sandbox: Sandbox, command: string[], env?: Record<string, string>): IPty & { destroy(): void };
