import { expect, test } from "vitest";
import { CostMeter } from "../../src/claude/cost.ts";
import { scratch } from "../support/scratch.mjs";

const saved = (total) => `{"type":"user"}\n{"type":"cost-state","totalCostUSD":${total}}\n`;

test.each([
  ["goes on from the last saved total", saved(1) + saved(5), { total_cost_usd: 7 }],
  ["has saved no total", '{"type":"user"}\n', { total_cost_usd: 2 }],
  ["starts from zero", saved(5), { total_cost_usd: 2 }],
  ["says what is new", saved(1), { total_cost_usd: 7, model_usage_since_last_result: { a: { costUSD: 2 } } }],
])("the first turn after a resume is counted once when claude %s", (_name, transcript, result) => {
  const meter = new CostMeter(`${scratch({ transcript })}/transcript`);
  meter.readSavedTotal();
  expect(meter.costOf(result)).toBe(2);
  expect(meter.costOf({ total_cost_usd: result.total_cost_usd + 3 })).toBe(3);
});
