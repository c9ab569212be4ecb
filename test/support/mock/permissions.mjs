import { relative } from "node:path";
import { planFile } from "./plan-mode.mjs";

const FOR_A_PERSON = ["AskUserQuestion", "ExitPlanMode"];
const READ_ONLY_COMMAND = /^(echo|pwd|ls|cat|sleep|true|false)( [^;&|<>$`/]*)?$/;

/** Resolves to `{ behavior: "allow", updatedInput }` or `{ behavior: "deny", message }`. */
export async function decide(session, { id, name, input }, signal) {
  if (isAllowed(session, name, input)) return { behavior: "allow", updatedInput: input };
  if (session.options["permission-prompt-tool"] !== "stdio" || session.options["permission-mode"] === "dontAsk") {
    return {
      behavior: "deny",
      message: `Claude requested permissions to use ${name}, but you haven't granted it yet.`,
    };
  }
  const request = { subtype: "can_use_tool", tool_name: name, display_name: name, input, tool_use_id: id };
  if (!FOR_A_PERSON.includes(name) && session.mode !== "plan")
    request.permission_suggestions = suggestionsFor(name, input);
  if (process.env.MOCK_REQUEST_MARK) request[process.env.MOCK_REQUEST_MARK] = true;
  const decision = await session.askHost(request, signal);
  for (const { rules = [], mode } of decision.updatedPermissions ?? []) {
    session.approvedRules.push(
      ...rules.map((rule) => rule.toolName + (rule.ruleContent ? `(${rule.ruleContent})` : "")),
    );
    if (mode) session.changeMode(mode);
  }
  return decision;
}

/** Splits `Read,Bash(git log *) Grep` into its rules. */
export const rulesIn = (values = []) => values.flatMap((value) => value.match(/[^\s,(]+(?:\([^)]*\))?/g) ?? []);

export function permissionRules({ options, settings, approvedRules }) {
  const listed = (behavior, source, rules) => rules.map((rule) => ({ behavior, source, rule }));
  return [
    ...settings.permissionRules,
    ...listed("allow", "cliArg", rulesIn(options.allowedTools)),
    ...listed("deny", "cliArg", rulesIn(options.disallowedTools)),
    ...listed("allow", "session", approvedRules),
  ];
}

function isAllowed(session, name, input) {
  const { options } = session;
  const { mode } = session;
  if (FOR_A_PERSON.includes(name)) return false;
  if (name === "EnterPlanMode" || input.file_path === planFile) return true;
  if (mode === "plan" && ["Write", "Edit"].includes(name)) return false;
  if (name === "StructuredOutput" || mode === "bypassPermissions" || options["dangerously-skip-permissions"])
    return true;
  if (permissionRules(session).some(({ behavior, rule }) => behavior === "allow" && matches(rule, name, input)))
    return true;
  if (name === "Bash") return READ_ONLY_COMMAND.test(input.command);
  return (name === "Read" || mode === "acceptEdits") && !relative(".", input.file_path).startsWith("..");
}

function matches(rule, name, input) {
  const [, tool, pattern] = rule.match(/^([^(]+)(?:\((.*)\))?$/s) ?? [];
  if (tool !== name || pattern === undefined) return tool === name;
  const subject = input.command ?? input.file_path;
  const prefix = pattern.replace(/[: ]\*$/, "");
  return subject === prefix || (prefix !== pattern && subject.startsWith(`${prefix} `) && !/[;&|]/.test(subject));
}

function suggestionsFor(name, input) {
  if (name !== "Bash") return [{ type: "setMode", mode: "acceptEdits", destination: "session" }];
  const subcommand = /^git [a-z]+/.exec(input.command)?.[0];
  const rules = [{ toolName: name, ruleContent: subcommand ? `${subcommand} *` : input.command }];
  return [{ type: "addRules", rules, behavior: "allow", destination: "localSettings" }];
}
