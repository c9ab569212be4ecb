import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { bytesOf } from "./files.ts";
import { HAS_PROC, procStat } from "./process-table.ts";

const FILES = ["limits", "cgroup", "attr/current", "oom_score_adj", "personality"];
const INHERITED_STATUS = /^(Uid|Gid|Groups|NoNewPrivs|Seccomp\w*|Cap\w+|TracerPid|Cpus_allowed|Mems_allowed):.*/gm;
/** The nice value, the real-time priority and the scheduling policy, among the fields that `procStat` gives. */
const SCHEDULING = [16, 37, 38];

/**
 * What a child would inherit from this process besides its environment: limits, priority, identity and sandbox. Two
 * processes with the same text start equal children. Undefined where the system does not show these.
 */
export function confinement(): string | undefined {
  if (!HAS_PROC) return undefined;
  try {
    const { dev, ino } = statSync("/");
    const { fields = [] } = procStat(process.pid) ?? {};
    return JSON.stringify([
      [dev, ino, ...SCHEDULING.map((index) => fields[index])],
      readFileSync("/proc/self/status", "utf8").match(INHERITED_STATUS),
      readdirSync("/proc/self/ns").map((name) => readlinkSync(`/proc/self/ns/${name}`)),
      // Not every kernel has each of these.
      FILES.map((name) => bytesOf(`/proc/self/${name}`).toString()),
    ]);
  } catch {
    return undefined;
  }
}
