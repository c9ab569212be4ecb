// Some of claude's commands, such as /effort, set something for one process only, or in one directory's file.
import * as z from "zod/mini";
import type { Launch } from "../claude/launch.ts";
import { joinExposures } from "../claude/reading.ts";
import type { Session } from "../claude/session.ts";
import { mergeSettings } from "../claude/settings.ts";
import type { ConversationRecord } from "./store.ts";

const report = z.object({
  sources: z.array(z.object({ source: z.string(), settings: z.record(z.string(), z.unknown()) })),
  applied: z.object({ effort: z.nullish(z.string()), ultracodeRequested: z.optional(z.boolean()) }),
});

export type Choices = Pick<
  ConversationRecord,
  "effort" | "settings" | "approvedRules" | "exposure" | "waitsForServers"
>;

export function withChoices(launch: Launch, choices: Choices = {}): Launch {
  const { effort, settings, approvedRules, exposure, waitsForServers } = choices;
  return {
    ...launch,
    approvedRules,
    waitsForServers,
    exposure: joinExposures(exposure, launch.exposure),
    effort: launch.effort ?? effort,
    settings: mergeSettings(launch.settings, settings),
  };
}

export interface Snapshot {
  effort: string | undefined;
  /** The single values among the local settings. */
  settings: Record<string, unknown>;
}

export async function snapshotOf(session: Session): Promise<Snapshot | undefined> {
  const { sources, applied } = report.safeParse(await session.request({ subtype: "get_settings" })).data ?? {};
  if (!sources || !applied) return undefined;
  const local = sources.find(({ source }) => source === "localSettings")?.settings ?? {};
  const values = Object.entries(local).filter(([, value]) => typeof value !== "object");
  return {
    effort: applied.effort ?? undefined,
    settings: { ...Object.fromEntries(values), ultracode: applied.ultracodeRequested },
  };
}

/** What the record must hold after `command`, so that the next claude starts where this one is now. */
export async function choicesAfter(
  command: string,
  session: Session,
  before: Snapshot,
  record: ConversationRecord,
): Promise<Choices> {
  const after = (await snapshotOf(session)) ?? before;
  const keys = Object.keys({ ...before.settings, ...after.settings });
  const changed = keys.filter((key) => before.settings[key] !== after.settings[key]);
  const settings = Object.fromEntries(changed.map((key) => [key, after.settings[key]]));
  // What this claude was given at its start beats the file that the command has changed.
  const overridden = changed.filter((key) => key in (session.launch.settings ?? {}) && key !== "ultracode");
  if (overridden.length > 0) await session.stop();

  const level = /^\/effort\s+(\w+)/.exec(command)?.[1]?.toLowerCase();
  const setsEffort = level !== undefined && (level === after.effort || before.effort !== after.effort);
  const effort = level === "auto" ? undefined : setsEffort ? after.effort : record.effort;
  return { effort, settings: { ...record.settings, ...settings } };
}
