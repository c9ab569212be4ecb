import type { ContextUse } from "../claude/context-meter.ts";
import type { ServerState } from "../claude/servers.ts";
import type { Session } from "../claude/session.ts";
import type { Store, Totals } from "./store.ts";

/** The last that is known of a conversation's context and MCP servers, also while no claude is running. */
export class Standing {
  servers: ServerState[] = [];
  /** claude's own count, which holds until the next turn changes the totals. */
  private measured: { context: ContextUse; after: Totals } | undefined;

  constructor(private readonly store: Store) {}

  get context(): ContextUse | undefined {
    const { totals, record } = this.store;
    if (!record.id) return undefined;
    return this.measured?.after === totals ? this.measured.context : totals.context;
  }

  async refresh(claude: Session): Promise<void> {
    const { record, totals } = this.store;
    const isDue = record.id !== undefined && this.measured?.after !== totals;
    const [context, servers] = await Promise.all([isDue && claude.measureContext(), claude.servers.refresh()]);
    if (context) this.measured = { context, after: totals };
    this.servers = servers;
  }
}
