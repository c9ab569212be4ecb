import * as z from "zod/mini";
import { log } from "../system/log.ts";
import type { Hold } from "./engines/engine.ts";
import { maybe } from "./events.ts";
import { inputRulesOf, type Launch } from "./launch.ts";
import { rulesIn } from "./rules.ts";
import type { Session } from "./session.ts";
import { mergeSettings } from "./settings.ts";
import { unsetList, variablesFor } from "./variables.ts";

const settingsReport = z.object({
  effective: z.object({ env: maybe(z.record(z.string(), z.unknown())) }),
  applied: z.object({ effort: z.nullish(z.string()) }),
});
const rulesReport = z.object({
  state: z.object({ rules: z.array(z.object({ behavior: z.string(), source: z.string(), rule: z.string() })) }),
});

/** As in Edit(/src/**). An argument counts such a path from the directory, and a setting from its own file. */
const ANCHORED_RULE = /\(\/(?!\/)/;

/**
 * Changes a running claude to suit another launch. These requests are alpha, and claude answers "success" even to one
 * that it passes over, so each is read back. After one that failed, the process is in an unknown state and must be stopped.
 */
export class Changes {
  /** Nothing takes back a rule that was an argument. */
  private readonly grantedAtStart: boolean;
  private variables: Record<string, string> = {};

  constructor(
    private readonly session: Session,
    public current: Launch,
  ) {
    this.grantedAtStart = Boolean(current.granted);
  }

  canReach(launch: Launch, hold: Hold | undefined): boolean {
    const { granted } = launch;
    const grantable = granted === this.current.granted || !(this.grantedAtStart || ANCHORED_RULE.test(granted ?? ""));
    return grantable && this.variablesFor(launch, hold) !== undefined;
  }

  /** For a launch that `canReach` accepts. */
  async reach(launch: Launch): Promise<boolean> {
    const reached =
      (await this.session.useModel(launch.model)) &&
      (await this.useVariables(launch)) &&
      (await this.useEffort(launch.effort)) &&
      (await this.grant(launch));
    if (!reached) log(`fallback: claude ${this.session.process?.pid} did not take a change in place`);
    if (reached) this.current = launch;
    return reached;
  }

  async endGrant(): Promise<boolean> {
    return this.grantedAtStart || !this.current.granted || this.reach({ ...this.current, granted: undefined });
  }

  /** What claude must be told to have the environment of this launch. Undefined when only a restart gives it that. */
  variablesFor(launch: Launch, hold?: Hold): Record<string, string> | undefined {
    if (!hold && launch.env.fingerprint === this.current.env.fingerprint) return {};
    const audience = {
      nothingRan: hold !== undefined,
      hasServers: hold !== undefined || this.session.servers.mayBeLocal,
    };
    const variables = variablesFor(this.current, launch, audience);
    // A claude that waits for `initialize` takes no other request before it runs its hooks.
    return hold === "initialize" && Object.keys(variables ?? {}).length > 0 ? undefined : variables;
  }

  private async useVariables(launch: Launch): Promise<boolean> {
    const changed = this.variablesFor(launch);
    if (!changed || Object.keys(changed).length === 0) return changed !== undefined;
    this.logChange(`the variables ${Object.keys(changed).join(", ")}`);
    this.variables = { ...this.variables, ...changed };
    const env = { ...this.variables, __cc_unset: unsetList(this.variables, launch) };
    const report = settingsReport.safeParse(await this.apply({ env }, "get_settings")).data;
    return Object.entries(env).every(([name, value]) => report?.effective.env?.[name] === value);
  }

  private async useEffort(effort: string | undefined): Promise<boolean> {
    if (effort === this.current.effort) return true;
    this.logChange("the effort");
    const report = settingsReport.safeParse(await this.apply({ effortLevel: effort ?? null }, "get_settings")).data;
    const applied = report?.applied.effort;
    // A model that knows no effort reports none.
    return report !== undefined && (effort ? (applied ?? effort) === effort : applied !== this.current.effort);
  }

  private async grant(launch: Launch): Promise<boolean> {
    const rulesOf = (one: Launch): string => [one.granted ?? "", ...inputRulesOf(one)].join();
    return rulesOf(launch) === rulesOf(this.current) || this.applyRules(launch);
  }

  /** Left to itself, claude notices an edited settings file a second late. This request makes it read them all now. */
  async applyRules(launch: Launch): Promise<boolean> {
    const { granted = "", settings, extraSettings } = launch;
    this.logChange("the permission rules");
    const { permissions } = mergeSettings(extraSettings, settings, {
      permissions: { allow: [...(this.grantedAtStart ? [] : rulesIn(granted)), ...inputRulesOf(launch)] },
    });
    const report = await this.apply({ permissions: permissions ?? null }, "list_permission_rules");
    const rules = rulesReport.safeParse(report).data?.state.rules;
    const allowed = rules?.filter(({ behavior, source }) => behavior === "allow" && source === "flagSettings");
    const wanted = permissions?.allow ?? [];
    const inForce = new Set(allowed?.map(({ rule }) => rule));
    return allowed !== undefined && inForce.size === wanted.length && wanted.every((rule) => inForce.has(rule));
  }

  private logChange(what: string): void {
    log(`claude ${this.session.process?.pid} changes in place: ${what}`);
  }

  private async apply(settings: object, check: "get_settings" | "list_permission_rules"): Promise<unknown> {
    const applied = await this.session.request({ subtype: "apply_flag_settings", settings });
    return applied && this.session.request({ subtype: check });
  }
}
