// The model's part in the README's scene. It goes on only if each step has brought what a real model would need.
export const QUESTION = "why did make fail, and fix it";
const INSTALL = "sudo apt install zlib1g-dev";
const TOOLS = "mcp__cc-shell__";

/** Text to say, or a tool's name and input. */
export function nextStep({ messages, tools }) {
  const heard = JSON.stringify(messages.findLast(({ role }) => role === "user").content);
  const said = messages.flatMap(({ role, content }) => (role === "assistant" ? content : []));
  const last = said.at(-1)?.name;
  const mustLoad = !tools.some(({ name }) => name === `${TOOLS}output`);
  if (said.length === 0 && mustLoad) return ["ToolSearch", { query: `select:${TOOLS}output,${TOOLS}run` }];
  if (said.length === 0 || last === "ToolSearch") return [`${TOOLS}output`, { command: "make" }];
  if (last === `${TOOLS}output` && /zlib\.h: No such file/.test(heard)) return [`${TOOLS}run`, { command: INSTALL }];
  if (last === `${TOOLS}run` && heard.includes("Nothing has run yet"))
    return "zlib's headers are missing. This needs your password, so it is on your command line.";
  if (!last && /zlib1g-dev.*Exit status: 0.*Setting up zlib1g-dev/.test(heard)) return ["Bash", { command: "make" }];
  if (last === "Bash" && !heard.includes('"is_error":true')) return "It builds now.";
  return `The scene cannot go on from ${heard}`;
}
