// What a claude that has just started says of its settings, which can differ from what the files seem to say.
import * as z from "zod/mini";
import { usageError } from "../system/failure.ts";
import { maybe } from "./events.ts";
import type { Launch } from "./launch.ts";
import { claudeSettings, restrictingRulesIn } from "./settings.ts";

export const settingsReport = z.object({
  effective: claudeSettings,
  errors: maybe(z.array(z.object({ file: maybe(z.string()), path: maybe(z.string()), message: z.string() }))),
});

/** Over one wrong value `claude -p` passes over a whole file, its deny rules too, and says nothing. */
export function requireRestrictions(report: z.infer<typeof settingsReport>, { restrictionsOf }: Launch): void {
  const inForce = restrictingRulesIn(report.effective);
  for (const { file, path, message } of report.errors ?? []) {
    const rules = (file && restrictionsOf?.(file)) || [];
    // claude names a single rule that it cannot use in the same way, and keeps the others.
    const isOneRule = /^permissions\.(allow|ask|deny)\b/.test(path ?? "") && !/^Expected array/.test(message);
    if (!isOneRule && rules.some((rule) => !inForce.includes(rule)))
      throw usageError(
        `claude would pass over ${file}, and what that forbids, so nothing was sent. Correct ${path || "it"} there: ${message}`,
      );
  }
}
