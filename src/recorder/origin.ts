// The recorded shell is started exactly as the terminal started the first one. That keeps what a terminal does for its
// own shell integration (ZDOTDIR, ENV, --init-file), and nothing that an rc file has added to PATH is added twice.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";
import { asBytes } from "../system/bytes.ts";
import { Failure } from "../system/failure.ts";
import { findProgram } from "../system/find-program.ts";
import { HAS_PROC } from "../system/process-table.ts";

/** Each character of `args` and `variables` stands for a byte, since neither need be UTF-8. */
export interface Origin {
  program: string;
  /** The first is the shell's own name, which begins with a dash for a login shell. */
  args: string[];
  /** Each as NAME=VALUE. */
  variables: string[];
}

const NAME_AHEAD = / (?=[A-Za-z_][\w%]*=)/;

export function originOf(pid: number): Origin {
  if (!HAS_PROC) return originFromPs(pid, process.env);
  const fields = (file: string): string[] => readFileSync(`/proc/${pid}/${file}`, "latin1").split("\0").slice(0, -1);
  return { program: readlinkSync(`/proc/${pid}/exe`), args: fields("cmdline"), variables: fields("environ") };
}

export function runsOneCommand({ args }: Origin): boolean {
  return args.slice(1).some((arg) => /^(-[A-Za-z]*c[A-Za-z]*$|--command\b)/.test(arg));
}

/** A pipe, or a file that has removed itself, would leave the second shell with no rc file. */
export function canStartAgain({ args, variables }: Origin): boolean {
  const rcFiles = args.filter((_, at) => ["--rcfile", "--init-file"].includes(args[at - 1] ?? ""));
  const zshDirectories = variables.flatMap((variable) => /^ZDOTDIR=(.+)/s.exec(variable)?.[1] ?? []);
  return (/zsh/.test(args[0] ?? "") ? zshDirectories : rcFiles).every(
    (path) => !/^\/(dev|proc)\//.test(path) && (path.startsWith("~") || existsSync(Buffer.from(path, "latin1"))),
  );
}

/** ps joins everything with spaces. `present` is the shell's environment by now, which mostly shows where a value ends. */
export function originFromPs(pid: number, present: NodeJS.ProcessEnv): Origin {
  const ps = (flags: string): string =>
    execFileSync("/bin/ps", [flags, "-o", "args=", "-p", String(pid)], { encoding: "utf8", timeout: 5000 }).trim();
  const command = ps("ww");
  const variables = variablesIn(`${ps("eww").slice(command.length)} `, present);
  if (variables.length === 0) throw new Failure("ps does not show what the shell was started with");
  // An interactive shell has only options, so any other word belongs to the value of the one before.
  const [name = "", ...options] = command.split(/ (?=[-+])/);
  const args = [name, ...options.flatMap((option) => (/^\S+=/.test(option) ? [option] : option.split(/ (.*)/, 2)))];
  return { program: programOf(name, present), args: args.map(asBytes), variables: variables.map(asBytes) };
}

function variablesIn(listing: string, present: NodeJS.ProcessEnv): string[] {
  const unchanged: string[] = [];
  let rest = listing;
  const longestFirst = Object.entries(present)
    .map((pair) => pair.join("="))
    .sort((a, b) => b.length - a.length);
  for (const variable of longestFirst) {
    // ps has its own ways to show characters that are not plain ASCII.
    const pattern = variable.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[^ -~]+/g, "\\S*? ?");
    const shorter = rest.replace(RegExp(` ${pattern}(?= $|${NAME_AHEAD.source})`), "");
    if (shorter !== rest) unchanged.push(variable);
    rest = shorter;
  }
  return [...unchanged, ...rest.trim().split(NAME_AHEAD).filter(Boolean)];
}

function programOf(name: string, { SHELL = "", PATH }: NodeJS.ProcessEnv): string {
  const called = name.replace(/^-/, "");
  const program = called !== name && called === basename(SHELL) ? SHELL : findProgram(called, PATH, process.cwd());
  if (!program) throw new Failure(`the shell's program, ${called}, was not found`);
  return program;
}
