import { writeFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { inLab } from "../lab.mjs";
import { compare } from "../results.mjs";

const DELAY_MS = 1000;

/** The times include starting and ending the workers. */
export function poolAgainstXargs(options) {
  return inLab(options, async (lab) => {
    const { length, answers, arms } = await prepare(lab, options);
    const inAnyOrder = (text) => text.split("\n").sort().join("\n") === answers;
    const times = await alternate([...options.shells, "xargs"], options.samples(5), (name) =>
      name === "xargs"
        ? arms.get(options.shells[0]).time("xargs-4", "", inAnyOrder)
        : arms.get(name).time("each-4", "{}", answers),
    );
    return options.shells.map((shell) =>
      compare({
        measure: `${length} items with \`--each -j 4\``,
        shell,
        times: times.get(shell),
        against: ["`xargs -P 4 claude -p`", times.get("xargs")],
        fasterBy: 3,
      }),
    );
  });
}

/** One sample each: waiting for the model is nearly all of the time. For that reason, too, the `-j 1` runs overlap. */
export function poolScaling(options) {
  return inLab({ ...options, delayMs: DELAY_MS }, async (lab) => {
    const { length, answers, arms } = await prepare(lab, options);
    const wide = await alternate(options.shells, 1, (shell) => arms.get(shell).time("each-8", "{}", answers));
    const narrow = await Promise.all(options.shells.map((shell) => arms.get(shell).time("each-1", "{}", answers)));
    return options.shells.map((shell, index) =>
      compare({
        measure: `${length} items with \`-j 8\` when the model takes ${DELAY_MS / 1000} s`,
        shell,
        times: wide.get(shell),
        against: ["`-j 1`", [narrow[index]]],
        fasterBy: 6,
      }),
    );
  });
}

async function prepare(lab, { quick, shells }) {
  const length = quick ? 8 : 100;
  const items = Array.from({ length }, (_, index) => `item-${String(index).padStart(3, "0")}`);
  writeFileSync(lab.sandbox.path("input"), `${items.join("\n")}\n`);
  const arms = new Map();
  for (const shell of shells) arms.set(shell, await lab.openWarm(shell));
  return { length, answers: items.map((item) => `echo: ${item}`).join("\n"), arms };
}
