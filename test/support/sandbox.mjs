// The twin of test/shell/harness/sandbox.bash, for vitest, the soak and the benchmark.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const REPO = resolve(import.meta.dirname, "../..");
export const RELEASES = ["2.1.358", "2.1.281"];

/**
 * A scratch HOME, runtime directory and environment, with `claude` on PATH. Call `close()` when done.
 * - `claude`: "mock", or a release that scripts/install-claude.sh has installed, which gets a fake API.
 * - `shell`: a name or path, for `spawnScript` and `runScript`. `env`: more variables. `delayMs`: the model's delay.
 * - `logs`: false leaves out the start log and the request log, whose cost would distort a benchmark, and "requests"
 *   leaves out only the first.
 */
export async function createSandbox({ claude = "mock", shell = "bash", env: extra, delayMs = 0, logs = true } = {}) {
  const command = claudeCommand(claude);
  const root = fs.realpathSync(fs.mkdtempSync("/tmp/cct."));
  const path = (...parts) => join(root, ...parts);
  for (const name of ["home", "run", "tmp", "work", "bin"]) fs.mkdirSync(path(name), { mode: 0o700 });
  const shellName = shell.includes("zsh") ? "zsh" : "bash";
  fs.symlinkSync(which(shell), path("bin", shellName));
  fs.symlinkSync(process.execPath, path("bin/node"));
  const [startLog, requestLog] = [path("starts.tsv"), path("requests.jsonl")];
  for (const log of [startLog, requestLog]) fs.writeFileSync(log, "");
  if (logs === true) fs.writeFileSync(path("bin/claude"), launcher(startLog, command), { mode: 0o755 });
  else fs.symlinkSync(command.at(-1), path("bin/claude"));

  const api = claude === "mock" ? undefined : await spawnFakeApi(delayMs, logs && requestLog);
  const env = {
    CC_TEST_SANDBOX: root,
    HOME: path("home"),
    XDG_RUNTIME_DIR: path("run"),
    TMPDIR: path("tmp"),
    PATH: [path("bin"), join(REPO, "bin"), "/usr/bin", "/bin"].join(":"),
    SHELL: path("bin", shellName),
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
    TERM: "xterm-256color",
    ANTHROPIC_API_KEY: "not-a-real-key",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    ...(logs && { API_REQUEST_LOG: requestLog }),
    ...(api && { ANTHROPIC_BASE_URL: api.url, HTTPS_PROXY: api.url, NO_PROXY: "127.0.0.1" }),
    ...extra,
  };
  let scripts = 0;

  const sandbox = {
    root,
    path,
    env,
    cwd: path("work"),

    /** Detached, so that it has no terminal and its process group can be signalled. */
    spawn: (program, args = [], options = {}) =>
      spawn(program, args, { cwd: sandbox.cwd, detached: true, ...options, env: { ...env, ...options.env } }),

    /** Resolves to `{ status, signal, stdout, stderr }`; rejects at the deadline. */
    run: (program, args, options) => finish(sandbox.spawn(program, args, options), options),

    spawnScript(code, { load = true, ...options } = {}) {
      const script = path(`script-${++scripts}`);
      fs.writeFileSync(script, `${load ? `eval "$(cc-shell init ${shellName})"` : ""}\n${code}\n`);
      return sandbox.spawn(path("bin", shellName), [shellName === "zsh" ? "-f" : "--norc", script], options);
    },

    runScript: (code, options) => finish(sandbox.spawnScript(code, options), options),

    claudeStarts: () =>
      finishedLines(startLog)
        .map((line) => line.split("\t"))
        .map(([pid, cwd, ...argv]) => ({ pid: Number(pid), cwd, argv })),

    apiRequests: () => finishedLines(requestLog).map((line) => JSON.parse(line)),

    /** The pids of everything that runs in the sandbox. */
    processes: () => survey("processes", root).map(Number),

    /** Throws if a process or runtime file is still there after two seconds. Cleans up either way. */
    async close() {
      let left = survey("describe", root);
      for (let pauses = 0; left.length > 0 && pauses < 20; pauses++) {
        await sleep(100);
        left = survey("describe", root);
      }
      if (left.length > 0) survey("kill", root);
      api?.stop();
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
      if (left.length > 0) throw new Error(`Left behind in the sandbox:\n${left.join("\n")}`);
    },
  };
  return sandbox;
}

/** Polls until `condition` gives something truthy, and resolves to that. */
export async function waitUntil(condition, timeoutMs = 15_000) {
  for (const deadline = Date.now() + timeoutMs; ; await sleep(20)) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${condition}`);
  }
}

function claudeCommand(claude) {
  if (claude === "mock") return [process.execPath, join(REPO, "test/support/mock-claude")];
  const native = join(REPO, ".cache/claude", claude, "claude");
  if (fs.existsSync(native)) return [native];
  throw new Error(`claude ${claude} is not installed: run scripts/install-claude.sh ${claude}`);
}

function launcher(startLog, command) {
  const words = [join(REPO, "test/support/log-start.bash"), startLog, ...command];
  return `#!/bin/bash\n# cc-shell: any directory\nsource ${words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")} "$@"\n`;
}

// In a process of its own, so that it neither waits for the caller's event loop nor holds it up.
async function spawnFakeApi(delayMs, requestLog) {
  const args = [join(REPO, "test/support/fake-api.mjs"), `--delay-ms=${delayMs}`];
  if (requestLog) args.push(`--request-log=${requestLog}`);
  const child = spawn(process.execPath, args, { env: {}, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data", { signal: AbortSignal.timeout(15_000) });
  child.stdout.destroy();
  child.unref();
  return { url: String(line).trim(), stop: () => child.kill() };
}

async function finish(child, { input = "", timeoutMs = 30_000 } = {}) {
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  child.stdin.on("error", () => {}).end(input);
  try {
    const [status, signal] = await once(child, "close", { signal: AbortSignal.timeout(timeoutMs) });
    return { status, signal, ...output };
  } catch (cause) {
    child.kill("SIGKILL");
    throw new Error(`${child.spawnargs.join(" ")} did not finish: ${JSON.stringify(output)}`, { cause });
  }
}

// Another process may be in the middle of appending, so the text after the last newline is not a line yet.
const finishedLines = (log) => fs.readFileSync(log, "utf8").split("\n").slice(0, -1);
const linesOf = (text) => text.split("\n").filter(Boolean);
const outputOf = (program, args) => linesOf(execFileSync(program, args, { encoding: "utf8" }));
const onPath = (name) => process.env.PATH.split(":").map((directory) => join(directory, name));
const which = (name) => resolve(name.includes("/") ? name : onPath(name).find(fs.existsSync));
const survey = (action, root) => outputOf(join(REPO, "test/support/leftovers.sh"), [action, root]);
