import { DANGERS, DISK, OVERWRITES_DISK } from "./danger-table.ts";
import { type Command, scan } from "./scan.ts";

/** Programs that run the rest of their line, with those of their options that take a value. */
const WRAPPERS = new Map([
  ["sudo", /^(?:-[A-Za-z]*[ugCDpRTU]|--user|--group)$/],
  ["doas", /^-[uC]$/],
  ["env", /^-[uCP]$/],
  ["xargs", /^-[aIJnPLsdE]$/],
  ["timeout", /^-[sk]$/],
  ...["nice", "ionice", "watch", "stdbuf"].map((name) => [name, /^-[ncioe]$/] as const),
  ...`if then elif else while until do { ! and or not begin time command builtin exec noglob nocorrect nohup setsid busybox caffeinate parallel`
    .split(" ")
    .map((name) => [name, /^$/] as const),
]);
/** Programs with subcommands, and the options that take a value before the subcommand. */
const GLOBAL_OPTIONS = new Map([
  ["git", /^(?:-[Cc]|--git-dir|--work-tree)$/],
  ["docker", /^(?:-[Hc]|--host|--context)$/],
  ["kubectl", /^(?:-n|--namespace|--context|--kubeconfig)$/],
  ["terraform", /^$/],
  ["aws", /^--(?:profile|region)$/],
]);
const SHELL = /^(?:(?:ba|z|k|da|a|fi)?sh|su)$/;
const INTERPRETER = /^(?:python[\d.]*|perl|ruby|node|php)$/;
const DATABASE_CLIENT = /^(?:psql|mysql|mariadb|sqlite3?|duckdb|sqlcmd|clickhouse(?:-client)?|cqlsh|pgcli|mycli)$/;
const DESTRUCTIVE_SQL =
  /(?:^|[;\n]|^-[ce]|^--\w+=)[ \t]*(?:drop\s+\w|truncate\s+\S|delete\s+from\b)|\bdrop\s+column\b/i;
const ONLY_SHOWS = / --(?:help|version|dry-?run(?:=(?!none|false)\w+)?) /;
/** How many commands inside commands, as in `ssh host 'sh -c …'`, are followed. */
const DEEPEST = 4;

/** What a command destroys, in words that complete "this command …". A reminder for the reader, and no safeguard. */
export function dangerOf(command: string): string | undefined {
  return inScript(command, 0);
}

function inScript(script: string, depth: number): string | undefined {
  const functions = new Set(script.match(/(?<![\w:.-])[\w:.-]+(?= ?\(\))/g));
  return firstOf(scan(script).commands, (command) => {
    const words = wordsOf(command);
    if (command.writes.some((path) => path.search(DISK) === 0)) return OVERWRITES_DISK;
    if (words.length === 1 && functions.has(words[0]!) && command.pipedFrom?.words.at(-1)?.text === words[0])
      return "starts processes until the machine stalls";
    return inWords(words, command, depth);
  });
}

function inWords([program = "", ...all]: string[], command: Command, depth: number): string | undefined {
  const valued = GLOBAL_OPTIONS.get(program);
  const args = valued ? all.slice(afterOptions(all, 0, valued)) : all;
  // With its blanks hidden, a quoted argument cannot pass for several options.
  const line = ` ${args.map((word) => `${word.replace(/\s/g, "_")} `).join("")}`;
  const row = DANGERS.find(
    (danger) => danger.program.test(program) && danger.when?.test(line) !== false && !danger.unless?.test(line),
  );
  if (row && !ONLY_SHOWS.test(line)) return row.does;
  if (DATABASE_CLIENT.test(program) && [...args, ...inputOf(command)].some((text) => DESTRUCTIVE_SQL.test(text)))
    return "deletes data from a database";
  if (runsDownload(program, args, command)) return "runs a script from the network unseen";
  if (depth === DEEPEST) return undefined;
  return (
    firstOf(scriptsOf(program, args, command), (script) => inScript(script, depth + 1)) ??
    firstOf(innerCommands(program, args), (words) => inWords(unwrapped(words), command, depth + 1))
  );
}

function runsDownload(program: string, args: string[], { pipedFrom, substituted }: Command): boolean {
  const isShell = SHELL.test(program) || /^(?:eval|source|\.)$/.test(program);
  if (!isShell && !INTERPRETER.test(program)) return false;
  const downloads = (source?: Command): boolean =>
    source !== undefined && /^(?:curl|wget)$/.test(wordsOf(source)[0] ?? "");
  const script = args.find((word) => !/^-./.test(word)) ?? "-";
  if (script === "$()") return substituted.some(downloads);
  return (script === "-" || (isShell && args.includes("-s"))) && downloads(pipedFrom);
}

/** The texts that a program hands to a shell. */
function scriptsOf(program: string, args: string[], command: Command): string[] {
  if (program === "eval") return [args.join(" ")];
  if (program === "ssh")
    return [args.slice(afterOptions(args, 0, /^-[bcDEFiJlLmoOpRSwW]$/) + 1).join(" "), ...inputOf(command)];
  if (!SHELL.test(program)) return [];
  const option = args.findIndex((word) => /^-[a-z]+$/.test(word) && word.includes("c"));
  return option < 0 ? inputOf(command) : args.slice(option + 1, option + 2);
}

/** The words that a program runs as a command. */
function innerCommands(program: string, args: string[]): string[][] {
  if (/^(?:g?find|fd|fdfind)$/.test(program)) {
    const starts = args.flatMap((word, index) =>
      /^(?:-exec|-execdir|-[xX]|--exec|--exec-batch)$/.test(word) ? index : [],
    );
    return starts.map((start, index) => args.slice(start + 1, starts[index + 1]));
  }
  const at = args[0] === "compose" ? 1 : 0;
  if (!/^(?:docker|podman|kubectl)$/.test(program) || args[at] !== "exec") return [];
  const container = afterOptions(args, at + 1, /^-[euwnc]$/);
  return [args.slice(afterOptions(args, container + 1, /^-[nc]$/))];
}

/** What a command reads, as far as the line itself tells. */
function inputOf({ input, pipedFrom }: Command): string[] {
  const [program = "", ...args] = pipedFrom ? wordsOf(pipedFrom) : [];
  return [...input, ...(/^(?:echo|printf)$/.test(program) ? args : []), ...(program === "cat" ? pipedFrom!.input : [])];
}

export function wordsOf({ words }: Command): string[] {
  return unwrapped(words.map(({ text }) => text));
}

/** The name of the program that does the work, and its arguments. */
function unwrapped(words: string[]): string[] {
  for (let at = 0; at < words.length;) {
    const word = words[at++]!;
    if (/^\w+\+?=/.test(word)) continue;
    const name = word.slice(word.lastIndexOf("/") + 1);
    const valued = WRAPPERS.get(name);
    if (!valued || (name === "command" && /^-[vV]$/.test(words[at] ?? ""))) return [name, ...words.slice(at)];
    at = afterOptions(words, at, valued) + (name === "timeout" ? 1 : 0);
  }
  return [];
}

function afterOptions(words: string[], at: number, valued: RegExp): number {
  while (words[at]?.startsWith("-")) at += valued.test(words[at]!) ? 2 : 1;
  return at;
}

function firstOf<T>(items: T[], find: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}
