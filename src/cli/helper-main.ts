// The helper: the coprocess once it has woken, or one that the client started.
// Usage: helper.js DIRECTORY SHELL_PID [resident]

// Without job control we share the shell's process group, and so get what the terminal sends it. Node has undone
// the waiter's ignoring of these, so this comes before anything is loaded.
for (const signal of ["SIGINT", "SIGQUIT", "SIGTSTP", "SIGHUP"] as const) process.on(signal, () => {});

const [directory = "", shellPid = "", kind] = process.argv.slice(2);
void import("../helper/lifeline.ts").then(({ runHelper }) =>
  runHelper(directory, Number(shellPid), kind === "resident" ? kind : "coprocess"),
);
