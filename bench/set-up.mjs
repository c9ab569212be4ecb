import { execFileSync } from "node:child_process";
import * as os from "node:os";
import { benchPath, which } from "./lab.mjs";

/**
 * Installs claude into .cache/, which needs the network only once.
 * @param {import("./options.mjs").Options} options
 */
export function setUp({ claude, shells, clientShells, wants }) {
  const needsZsh = ["init", "hooks", "day", "day-mcp", "day-plugin", "cache", "growth", "tabs"].some(wants);
  const tools = new Set([
    ...shells,
    ...(wants("day") ? clientShells : []),
    "ps",
    ...(needsZsh ? ["zsh"] : []),
    ...(wants("client") ? ["fish", "bash"] : []),
  ]);
  const missing = [...tools].filter((tool) => !which(tool));
  if (missing.length > 0)
    throw new Error(`install ${missing.join(" and ")}, or leave rows out with --only and --shell`);
  if (claude !== "mock") execFileSync(benchPath("../scripts/install-claude.sh"), [claude], { stdio: "inherit" });
}

/** @param {import("./options.mjs").Options} options */
export function describeMachine({ claude, shells, pauseMs }) {
  /** @param {string} shell */
  const versionOf = (shell) => /\d+(\.\d+)+/.exec(execFileSync(shell, ["--version"], { encoding: "utf8" }))?.[0];
  const hardware = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  const software = [
    `${os.type()} ${os.release().match(/^[\d.]*/)?.[0]} on ${os.arch()}`,
    `Node ${process.versions.node}`,
    ...shells.map((shell) => `${shell} ${versionOf(shell)}`),
    `claude ${claude}`,
  ];
  return `${hardware}; ${software.join(", ")}. Load average at the start: ${os.loadavg()[0]?.toFixed(1)}. Pause before each question: ${pauseMs} ms.`;
}
