import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const DEADLINE_MS = 60_000;

// With a trap, the script outlives Ctrl+C as an interactive shell does.
const DRIVER = `
trap : INT
while IFS= read -r line; do
  eval "$line" </dev/null >"$CC_TEST_SANDBOX/out" 2>"$CC_TEST_SANDBOX/err"
  echo "$? $CC_PID"
done`;

/** One long-lived shell with ask loaded, which runs a line at a time. */
export class Shell {
  #sandbox;
  #child;
  #reports;

  constructor(sandbox) {
    this.#sandbox = sandbox;
    this.#child = sandbox.spawnScript(DRIVER, { stdio: ["pipe", "pipe", "inherit"] });
    this.#child.stdin.on("error", () => {});
    this.#reports = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  }

  /** Resolves to `{ line, status, stdout, stderr, helperPid }`; rejects if the shell hangs or ends. */
  async run(line) {
    this.#child.stdin.write(`${line}\n`);
    const { value: report } = await inTime(this.#reports.next(), line);
    if (report === undefined) throw new Error(`the shell ended during: ${line}`);
    const [status, helperPid] = report.split(" ").map(Number);
    const [stdout, stderr] = ["out", "err"].map((name) => readFileSync(this.#sandbox.path(name), "utf8"));
    return { line, status, stdout, stderr, helperPid };
  }

  async helperPid() {
    return (await this.run(":")).helperPid;
  }

  /** What Ctrl+C does. */
  interrupt() {
    process.kill(-this.#child.pid, "SIGINT");
  }

  async exit() {
    this.#child.stdin.end();
    await inTime(once(this.#child, "exit"), "exit");
  }

  kill() {
    this.#child.kill("SIGKILL");
  }
}

function inTime(promise, what) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no end after ${DEADLINE_MS / 1000} s to: ${what}`)), DEADLINE_MS);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}
