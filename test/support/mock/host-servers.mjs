// The MCP servers that the host names in `initialize`, and serves through control requests.
const NEVER = new AbortController().signal;

export class HostServers {
  /** By the names that the model has for them. */
  tools = new Map();
  names = [];
  #lastId = 0;

  constructor(session) {
    this.session = session;
  }

  get states() {
    return this.names.map((name) => ({ name, status: "connected", source: "sdk" }));
  }

  /** Before a turn, as claude does. */
  async connect() {
    if (this.tools.size > 0) return;
    for (const server of this.names) {
      await this.#call(server, "initialize", { protocolVersion: "2025-11-25" });
      const { tools = [] } = await this.#call(server, "tools/list");
      for (const { name } of tools) this.tools.set(`mcp__${server}__${name}`, { server, name });
    }
  }

  /** Resolves to the tool's content, and throws its error. */
  async use(fullName, input, signal) {
    const { server, name } = this.tools.get(fullName);
    const { content = [], isError = signal.aborted } = await this.#call(
      server,
      "tools/call",
      { name, arguments: input },
      signal,
    );
    if (isError) throw new Error(content.map(({ text }) => text).join("\n"));
    return content;
  }

  async #call(server_name, method, params, signal = NEVER) {
    const message = { jsonrpc: "2.0", id: this.#lastId++, method, params };
    const reply = await this.session.askHost({ subtype: "mcp_message", server_name, message }, signal);
    return reply.mcp_response?.result ?? {};
  }
}
