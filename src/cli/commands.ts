import yargs from "yargs";
import { version } from "../../package.json";
import type { Subcommand } from "../shells/completions.ts";
import { usageError } from "../system/failure.ts";
import { SUBCOMMANDS } from "./command-table.ts";

type Parsed = Record<string, string | boolean | undefined>;

const HANDLERS: Partial<Record<string, (parsed: Parsed) => Promise<void>>> = {
  setup: async ({ yes, remove, shell }) => {
    const { setUp, takeDown } = await import("./setup.ts");
    await (remove ? takeDown(shell?.toString()) : setUp({ yes: Boolean(yes), shell: shell?.toString() }));
  },
  init: async ({ shell, cmd, "no-keys": noKeys }) =>
    void process.stdout.write((await import("./init.ts")).snippetFor(String(shell), String(cmd ?? "ask"), !noKeys)),
  serve: async ({ port, join }) => (await import("./serve.ts")).serve(Number(port ?? 0), Boolean(join)),
  doctor: async () => (await import("./doctor.ts")).doctor(),
  bench: async ({ yes, pairs, model }) =>
    (await import("./bench.ts")).bench({ yes: Boolean(yes), pairs: Number(pairs ?? 3), model: model?.toString() }),
  decode: async () => (await import("./codec.ts")).decode(),
};

export async function runCommandLine(args: string[]): Promise<void> {
  // Its words are text, and yargs would read some as options or numbers.
  if (args[0] === "encode" && args[1] !== "--help") return (await import("./codec.ts")).encode(args.slice(1));

  const parser = yargs(args)
    .scriptName("cc-shell")
    .usage(
      'Claude at your shell prompt. To load it, run cc-shell setup, or put eval "$(cc-shell init zsh)" in your rc file.',
    )
    .locale("en")
    .version(version)
    .alias("help", "h")
    .parserConfiguration({
      "boolean-negation": false,
      "camel-case-expansion": false,
      "duplicate-arguments-array": false,
    })
    .demandCommand(1, "name a command")
    .strict()
    .fail((message, error) => {
      throw message ? usageError(`${message.replace(/\s*\n\s*/g, " ")}; \`cc-shell --help\` says more`) : error;
    });
  for (const [name, { help, operands = "", choices, options }] of Object.entries<Subcommand>(SUBCOMMANDS)) {
    parser.command(
      `${name} ${operands}`.trim(),
      help,
      (command) => {
        if (choices) command.positional(operands.slice(1, -1), { choices });
        for (const [option, { short, value, choices, help: describe }] of Object.entries(options)) {
          command.option(option, {
            alias: short,
            describe,
            choices,
            type: value ? "string" : "boolean",
            requiresArg: Boolean(value),
          });
        }
      },
      (parsed) => HANDLERS[name]?.(parsed as Parsed),
    );
  }
  await parser.parseAsync();
}
