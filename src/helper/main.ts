// The coprocess, once it has woken. Usage: helper.js DIRECTORY SHELL_PID
import { fileURLToPath } from "node:url";

// Without job control we share the shell's process group, and so get what the terminal sends it. Node has undone
// the waiter's ignoring of these, so this comes before anything is loaded.
for (const signal of ["SIGINT", "SIGQUIT", "SIGTSTP", "SIGHUP"] as const) process.on(signal, () => {});

const [directory = "", shellPid = ""] = process.argv.slice(2);
const { serveShell } = await import("./lifeline.ts");
serveShell(directory, Number(shellPid), fileURLToPath(import.meta.url));
