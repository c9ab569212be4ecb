// claude connects its MCP servers while it answers, tells the model which are still to come, and waits for one only
// when a tool of it is wanted.
import * as z from "zod/mini";
import type { ControlRequest } from "./engines/engine.ts";
import { type ClaudeEvent, maybe } from "./events.ts";
import { environmentFor, type Launch } from "./launch.ts";
import { OWN_SERVER } from "./own-server.ts";
import { rulesIn } from "./rules.ts";
import { settingsReport } from "./settings-report.ts";
import { outcomesIn } from "./tool-outcome.ts";

const LOOK_MS = 200;
/** These run at Anthropic, and see nothing of our environment. */
const CONNECTOR = /^claude\.ai /;
const TOOLS_THAT_WAIT = /^(ToolSearch|WaitForMcpServers|mcp__.*)$/;

const statusReport = z.object({
  mcpServers: z.array(z.object({ name: z.string(), status: z.string(), error: maybe(z.string()) })),
});

/** Its status is "connected", "pending", "failed", "needs-auth" or "disabled". */
export type ServerState = z.infer<typeof statusReport>["mcpServers"][number];

/** Whether a tool, or a rule for tools, is one of that server's. */
function belongsTo(server: string, name: string): boolean {
  return `${name}__`.startsWith(`mcp__${server.replace(/[^\w-]/g, "_")}__`);
}

/** What one claude has said of its MCP servers. It names them only when a turn begins. */
export class Servers {
  /** Tool search is off, so each request lists the servers' tools, and one that lacks them misses the prompt cache. */
  areListedInRequests = false;
  /** As claude last gave them. */
  states: ServerState[] = [];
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
      const errorOf = (name: string, status?: string): string | undefined =>
        this.states.find((known) => known.name === name && known.status === status)?.error;
      this.states = servers?.map(({ name, status = "" }) => ({ name, status, error: errorOf(name, status) })) ?? [];
      this.mayBeLocal = servers?.some(({ name }) => !CONNECTOR.test(name)) ?? true;
      this.mayBePending = this.areConnecting;
      this.areListedInRequests = Boolean(servers?.length) && tools?.includes("ToolSearch") === false;
    } else if (this.mayBePending && event.type === "assistant") {
      for (const { id, name = "" } of event.message.content)
        if (id && TOOLS_THAT_WAIT.test(name)) this.waitingTools.set(id, name);
    } else if (this.waitingTools.size > 0 && event.type === "user") {
      for (const { id } of outcomesIn(event.message?.content ?? [])) this.waitingTools.delete(id);
    }
  }

  get areConnecting(): boolean {
    return this.states.some(({ status }) => status === "pending");
  }

  /** A server may have failed since the turn began, and only a request tells why one has. */
  get mayHaveNews(): boolean {
    return this.areConnecting || this.states.some(({ status, error }) => status === "failed" && error === undefined);
  }

  /** Empty if claude cannot be asked. */
  async refresh(): Promise<ServerState[]> {
    const all = statusReport.safeParse(await this.request({ subtype: "mcp_status" })).data?.mcpServers;
    if (!all) return [];
    return (this.states = all
      .filter(({ name }) => name !== OWN_SERVER)
      .map((server) => (server.status === "failed" ? { ...server, error: server.error ?? "" } : server)));
  }

  /** Until the turn has ended, tells again and again which servers it is waiting for. */
  watch(launch: Launch, ended: Promise<unknown>, tell: (names: string[]) => void): void {
    this.turnHasBegun = false;
    this.waitingTools.clear();
    if (!this.mayBePending) return;
    const timer = setInterval(() => void this.awaited(launch).then(tell), LOOK_MS);
    void ended.then(() => clearInterval(timer));
  }

  private async awaited(launch: Launch): Promise<string[]> {
    if (this.turnHasBegun && this.waitingTools.size === 0) return [];
    const holdsStart = this.turnHasBegun ? undefined : await this.serversThatHoldStart(launch);
    const servers = await this.refresh();
    const waitsFor = (server: string): boolean =>
      this.turnHasBegun
        ? [...this.waitingTools.values()].some((tool) => !tool.startsWith("mcp__") || belongsTo(server, tool))
        : Boolean(holdsStart?.(server));
    return servers.filter(({ name, status }) => status === "pending" && waitsFor(name)).map(({ name }) => name);
  }

  /** On a busy machine any turn is slow to begin, so the delay alone is no reason to blame a server. */
  private async serversThatHoldStart(launch: Launch): Promise<(server: string) => boolean> {
    if (environmentFor(launch).CLAUDE_CODE_MCP_STARTUP_WAIT_MS !== "0") return () => true;
    const settings = settingsReport.safeParse(await this.request({ subtype: "get_settings" })).data?.effective;
    const rules = [
      ...(settings?.permissions?.allow ?? []),
      ...rulesIn(launch.granted ?? ""),
      ...(launch.approvedRules ?? []),
    ];
    return (server) => rules.some((rule) => belongsTo(server, rule));
  }
}
