import { JOIN_OPTION } from "../client/ask.ts";
import type { Subcommand } from "../shells/completions.ts";
import { loginShells, SHELLS } from "../shells/table.ts";

/** Parsing, --help and the completions all come from this table. */
export const SUBCOMMANDS = {
  setup: {
    help: "Add cc-shell to your shell's rc file, and check it",
    options: {
      yes: { short: "y", help: "Ask nothing, and leave the recorder off" },
      remove: { help: "Take those lines out again" },
      shell: { value: "NAME", choices: loginShells(), help: "For this shell, and not the one that you are in" },
    },
  },
  init: {
    help: "Print the integration for a shell",
    operands: "<shell>",
    choices: Object.keys(SHELLS),
    options: {
      cmd: { value: "NAME", help: "Another name for ask" },
      "no-keys": { help: "Bind no keys" },
    },
  },
  ask: {
    help: "Ask once, from any program; takes the options of ask",
    operands: "[question..]",
    options: JOIN_OPTION,
  },
  serve: {
    help: "Offer a conversation over a WebSocket on loopback",
    options: {
      port: { value: "N", help: "Listen on this port (default: any free one)" },
      join: { help: "Offer the conversation of the shell above" },
    },
  },
  doctor: { help: "Check the shell, Node, claude, login and config", options: {} },
  bench: {
    help: "Measure cold against warm on your own account",
    options: {
      yes: { short: "y", help: "Do not ask before spending" },
      pairs: { value: "N", help: "Pairs of runs (default 3)" },
      model: { short: "m", value: "NAME", complete: "model", help: "Use this model" },
    },
  },
  encode: { help: "Print one stream-json user line", operands: "[text..]", options: {} },
  decode: { help: "Read stream-json events up to a result, and print the answer", options: {} },
} satisfies Record<string, Subcommand>;
