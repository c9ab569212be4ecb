import { AwakeTimer, Queue } from "./waiting.ts";

const PATIENCE_MS = 10_000;

const runs = new Queue();
const notBegun = new Map<string, Promise<string[] | undefined>>();

/**
 * A row with these columns for every process, as of some moment after the call. Undefined where ps is refused: on
 * macOS it is setuid, which sandboxes forbid. One ps runs at a time, and all who call meanwhile share the next.
 */
export function psRows(columns: string[]): Promise<string[] | undefined> {
  const key = columns.join();
  const rows =
    notBegun.get(key) ??
    runs.add(() => {
      notBegun.delete(key);
      return run(["-A", "-ww", ...columns.flatMap((name) => ["-o", `${name}=`])]).catch(() => undefined);
    });
  notBegun.set(key, rows);
  return rows;
}

async function run(args: string[]): Promise<string[] | undefined> {
  // Loaded here, since the client starts for every question and on Linux never needs it.
  const { spawn } = process.getBuiltinModule("node:child_process");
  const ps = spawn("/bin/ps", args, {
    cwd: "/",
    env: { LC_ALL: "C", TZ: "UTC" },
    stdio: ["ignore", "pipe", "ignore"],
    // The Ctrl+C that makes us stop claude must not end the ps that finds its tools.
    detached: true,
  });
  let text = "";
  const patience = new AwakeTimer(PATIENCE_MS, () => ps.kill("SIGKILL"));
  await new Promise((resolve, reject) => {
    ps.on("error", reject).on("close", resolve);
    ps.stdout.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
  }).finally(() => patience.cancel());
  // A list that was cut short would make live processes look gone.
  return text.trim() && !ps.signalCode ? text.trim().split("\n") : undefined;
}
