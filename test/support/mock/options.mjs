const SWITCHES =
  `print version verbose include-partial-messages include-hook-events no-session-persistence strict-mcp-config
  disable-slash-commands dangerously-skip-permissions await-initialize await-claim`.split(/\s+/);
const VALUES = `input-format output-format session-id resume resume-session-at model system-prompt system-prompt-file
  append-system-prompt append-system-prompt-file setting-sources permission-mode permission-prompt-tool json-schema
  effort max-budget-usd settings system-prompt-snapshot`.split(/\s+/);
// As in claude, these swallow every following word, a prompt included, unless written as --flag=value.
const LISTS = ["allowedTools", "disallowedTools", "tools", "mcp-config", "add-dir"];
const ALIASES = {
  "-p": "--print",
  "-v": "--version",
  "-r": "--resume",
  "--allowed-tools": "--allowedTools",
  "--disallowed-tools": "--disallowedTools",
};

/** Returns the flags by name, and the other arguments as `words`. */
export function parseOptions(argv) {
  const options = { words: [] };
  const rest = [...argv];
  while (rest.length > 0) {
    const argument = rest.shift();
    if (argument === "--") options.words.push(...rest.splice(0));
    else if (argument.startsWith("-")) takeFlag(argument, rest, options);
    else options.words.push(argument);
  }
  checkCombination(options);
  return options;
}

export function refuse(message) {
  console.error(message);
  process.exit(1);
}

function takeFlag(argument, rest, options) {
  const [, flag, attached] = argument.match(/^([^=]*)(?:=(.*))?$/s);
  const name = (ALIASES[flag] ?? flag).slice(2);
  if (SWITCHES.includes(name)) return void (options[name] = true);
  if (!VALUES.includes(name) && !LISTS.includes(name)) refuse(`error: unknown option '${argument}'`);

  const value = attached ?? rest.shift() ?? refuse(`error: option '${flag}' argument missing`);
  if (VALUES.includes(name)) return void (options[name] = value);
  (options[name] ??= []).push(value);
  while (attached === undefined && rest.length > 0 && !rest[0].startsWith("-")) options[name].push(rest.shift());
}

function checkCombination(options) {
  const streamsOut = options["output-format"] === "stream-json";
  if (options["input-format"] === "stream-json" && !streamsOut) {
    refuse("Error: --input-format=stream-json requires output-format=stream-json.");
  }
  if (streamsOut && !options.verbose) {
    refuse("Error: When using --print, --output-format=stream-json requires --verbose");
  }
  if (options["await-claim"] && options.resume) {
    refuse("Error: --await-claim cannot be combined with --continue, --resume or --fork-session.");
  }
  if (options["session-id"] && options.resume) {
    refuse("Error: --session-id can only be used with --continue or --resume if --fork-session is also specified.");
  }
  if (options["session-id"] && !/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(options["session-id"])) {
    refuse("Error: Invalid session ID. Must be a valid UUID.");
  }
}
