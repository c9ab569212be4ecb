// claude connects its MCP servers while it answers, tells the model which are still to come, and waits for one only
// when a tool of it is wanted.
import * as z from "zod/mini";
import type { ControlRequest } from "./engines/engine.ts";
import type { ClaudeEvent } from "./events.ts";
import { OWN_SERVER } from "./own-server.ts";
import { outcomesIn } from "./tool-outcome.ts";

const LOOK_MS = 200;
/** These run at Anthropic, and see nothing of our environment. */
const CONNECTOR = /^claude\.ai /;
const TOOLS_THAT_WAIT = /^(ToolSearch|WaitForMcpServers|mcp__.*)$/;

const statusReport = z.object({ mcpServers: z.array(z.object({ name: z.string(), status: z.string() })) });

/** What one claude has said of its MCP servers. It names them only when a turn begins. */
export class Servers {
  /** Tool search is off, so each request lists the servers' tools, and one that lacks them misses the prompt cache. */
  areListedInRequests = false;
  private mayBePending: boolean;
  private turnHasBegun = false;
  /** The names of the running tools that may wait, by the ids of their calls. */
  private readonly waitingTools = new Map<string, string>();

  /** `mayBeLocal`: one may run on this machine, where it sees claude's environment. */
  constructor(
    public mayBeLocal: boolean,
    private readonly request: (request: ControlRequest) => Promise<object | undefined>,
  ) {
    this.mayBePending = mayBeLocal;
  }

  take(event: ClaudeEvent): void {
    if (event.type === "system" && event.subtype === "init") {
      const { mcp_servers: all, tools } = event;
      const servers = all?.filter(({ name, source }) => name !== OWN_SERVER || source !== "sdk");
      this.turnHasBegun = true;
      this.mayBeLocal = servers?.some(({ name }) => !CONNECTOR.test(name)) ?? true;
      this.mayBePending = servers?.some(({ status }) => status === "pending") ?? false;
      this.areListedInRequests = Boolean(servers?.length) && tools?.includes("ToolSearch") === false;
    } else if (this.mayBePending && event.type === "assistant") {
      for (const { id, name = "" } of event.message.content)
        if (id && TOOLS_THAT_WAIT.test(name)) this.waitingTools.set(id, name);
    } else if (this.waitingTools.size > 0 && event.type === "user") {
      for (const { id } of outcomesIn(event.message?.content ?? [])) this.waitingTools.delete(id);
    }
  }

  /** Until the turn has ended, tells again and again which servers it is waiting for. */
  watch(ended: Promise<unknown>, tell: (names: string[]) => void): void {
    this.turnHasBegun = false;
    this.waitingTools.clear();
    if (!this.mayBePending) return;
    const timer = setInterval(() => void this.awaited().then(tell), LOOK_MS);
    void ended.then(() => clearInterval(timer));
  }

  private async awaited(): Promise<string[]> {
    // A turn's start waits for a server that a rule in claude's own settings allows.
    if (this.turnHasBegun && this.waitingTools.size === 0) return [];
    const servers = statusReport.safeParse(await this.request({ subtype: "mcp_status" })).data?.mcpServers ?? [];
    const waitsFor = (server: string): boolean =>
      !this.turnHasBegun ||
      [...this.waitingTools.values()].some(
        (tool) => !tool.startsWith("mcp__") || tool.startsWith(`mcp__${server.replace(/[^\w-]/g, "_")}__`),
      );
    return servers.filter(({ name, status }) => status === "pending" && waitsFor(name)).map(({ name }) => name);
  }
}
