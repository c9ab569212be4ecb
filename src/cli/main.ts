import { asFailure, codeOf } from "../system/failure.ts";

const [command, ...args] = process.argv.slice(2);

try {
  // These are on the path of a question, and skip yargs. `attend` and `stand-in` are for the snippet alone.
  if (command === "ask") await (await import("./ask.ts")).ask(args);
  else if (command === "attend") await (await import("./attend.ts")).attend(args);
  else if (command === "stand-in") await (await import("./stand-in.ts")).standIn(args);
  else {
    process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 141 : 1));
    await (await import("./commands.ts")).runCommandLine(process.argv.slice(2));
  }
} catch (error) {
  const { message, status } = asFailure(error);
  process.stderr.write(`cc-shell: ${message}\n`, () => process.exit(status));
}
