// Lists of permission rules, as in "Read, Bash(git log *) mcp__docs".

const RULE = /[^\s,(]+(?:\([^)]*\))?/g;
/** All of a server's tools, one of them, or those that begin alike. claude takes no wildcard in a server's name. */
const SERVER_RULE = /(?<=^|[\s,])mcp__(?:[\w-]+?__[\w-]*\*|[\w-]+)(?=$|[\s,])(?![^(]*\))/g;

export function rulesIn(list: string): string[] {
  return list.match(RULE) ?? [];
}

/** claude holds its first turn for a server that one of its rules allows, so our hook applies these in its place. */
export function serverRulesIn(list: string): string[] {
  return list.match(SERVER_RULE) ?? [];
}

export function withoutServerRules(list: string): string {
  return serverRulesIn(list).length > 0 ? list.replace(SERVER_RULE, "").replace(/^[\s,]+|[\s,]+$/g, "") : list;
}

export function allowsServerTool(list: string, tool: string): boolean {
  return serverRulesIn(list).some((rule) => {
    if (rule.endsWith("*")) return tool.startsWith(rule.slice(0, -1));
    return rule.split("__").length === 2 ? tool.startsWith(`${rule}__`) : tool === rule;
  });
}
