import * as z from "zod/mini";
import { EFFORTS } from "../ask/options/table.ts";
import { type EngineName, ENGINES } from "../claude/launch.ts";

export interface Definition<T> {
  help: string;
  variable?: string;
  standard: T;
  /** Completes "must be …". */
  expected: string;
  schema: z.ZodMiniType<T>;
}

const word = z.string().check(z.minLength(1));
const amount = z.union([
  z.number().check(z.gte(0)),
  z.pipe(z.string().check(z.regex(/^(\d+\.?\d*|\.\d+)$/)), z.transform(Number)),
]);
const toolList = z.union([
  z.string(),
  z.pipe(
    z.array(z.string()),
    z.transform((tools) => tools.join(",")),
  ),
]);
const flag = z.union([z.boolean(), z.stringbool()]);
const define = <T>(definition: Definition<T>): Definition<T> => definition;

const CONTEXT_MODES = ["ask", "failed", "always", "never"] as const;
export type ContextMode = (typeof CONTEXT_MODES)[number];

export const STANDARD_TOOLS = "Read,Grep,Glob,WebSearch";

/** Keyed as in config.toml. The model and the tools have no default here, since it matters whether the user chose. */
export const SETTINGS = {
  claude_bin: define({
    help: "The claude program",
    variable: "CLAUDE_BIN",
    standard: "claude",
    expected: "a program's name or path",
    schema: word,
  }),
  model: define({
    help: "The model; by default the one that you chose in claude",
    variable: "CLAUDE_MODEL",
    standard: "",
    expected: 'a model\'s name, such as "sonnet"',
    schema: word,
  }),
  effort: define<string | undefined>({
    help: "How hard claude thinks",
    variable: "CC_SHELL_EFFORT",
    standard: undefined,
    expected: '"low", "medium", "high", "xhigh" or "max"',
    schema: z.enum(EFFORTS),
  }),
  allowed_tools: define<string | undefined>({
    help: "The tools that run without asking",
    variable: "CLAUDE_ALLOWED_TOOLS",
    standard: undefined,
    expected: 'a list of tools, such as "Read,Grep"',
    schema: toolList,
  }),
  idle_minutes: define({
    help: "When to stop an idle claude",
    variable: "CC_SHELL_IDLE_MINUTES",
    standard: 15,
    expected: "a number of minutes, such as 15 or 0.5, or 0 for never",
    schema: amount,
  }),
  max_cost: define<number | undefined>({
    help: "The dollars that one ask may spend",
    variable: "CC_SHELL_MAX_COST",
    standard: undefined,
    expected: "a number of dollars above 0, such as 0.50",
    schema: z.pipe(amount, z.number().check(z.gt(0))),
  }),
  engine: define<EngineName>({
    help: "How claude is run",
    variable: "CC_SHELL_ENGINE",
    standard: "warm",
    expected: '"warm", "cold" or "sdk"',
    schema: z.enum(ENGINES),
  }),
  trust: define({
    help: "Which projects may load their configuration",
    variable: "CC_SHELL_TRUST",
    standard: "known",
    expected: '"known" or "all"',
    schema: z.enum(["known", "all"]),
  }),
  system_file: define({
    help: "A file to add to the system prompt",
    variable: "CC_SHELL_SYSTEM_FILE",
    standard: "",
    expected: "a file's path",
    schema: z.string(),
  }),
  context: define<ContextMode>({
    help: "What claude gets of your last commands",
    variable: "CC_SHELL_CONTEXT",
    standard: "ask",
    expected: '"ask", "failed", "always" or "never"',
    schema: z.enum(CONTEXT_MODES),
  }),
  briefing: define({
    help: "Whether claude is told about your shell",
    variable: "CC_SHELL_BRIEFING",
    standard: true,
    expected: "true or false",
    schema: flag,
  }),
  notify: define({
    help: "Whether the bell rings for approvals and long answers",
    variable: "CC_SHELL_NOTIFY",
    standard: true,
    expected: "true or false",
    schema: flag,
  }),
  claude_args: define<string[]>({
    help: "More arguments for claude",
    standard: [],
    expected: 'an array of strings, such as ["--mcp-config", "/path/mcp.json"]',
    schema: z.array(z.string()),
  }),
};

export type Settings = { [Key in keyof typeof SETTINGS]: (typeof SETTINGS)[Key]["standard"] };

/** What a shell sends with each question, exported or not. */
export const SETTING_VARIABLES = [
  ...Object.values(SETTINGS).flatMap(({ variable }) => variable ?? []),
  "CC_SHELL_PREWARM",
  "CC_SHELL_LOG",
];

/** These have no key in config.toml, since the shell reads them itself or they are needed before that file is. */
export const OTHER_VARIABLES = {
  CC_SHELL_PREWARM: "When to start claude ahead of a question",
  CC_SHELL_KEY: "Another key in place of Alt+E",
  CC_SHELL_RECORD: 'Set in the rc file: "auto" records a shell whose terminal cannot be read, "always" any, "off" none',
  CC_SHELL_LOG: "A file for a log of starts, restarts and fallbacks, with no question or answer in it",
};
