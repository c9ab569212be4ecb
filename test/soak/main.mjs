#!/usr/bin/env node
import { parseArgs } from "node:util";
import { soak } from "./soak.mjs";

const USAGE = `Usage: npm run soak -- [--seed N] [--count N] [--shell NAME_OR_PATH] [--claude mock|RELEASE] [--verbose]
Asks COUNT questions (1000) of one shell (zsh), mixed with cd, grants, starts ahead, Ctrl+C, kills and concurrent askers.
The seed (random) fixes the steps and their order, but not the timing. Build first.`;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: String(Math.floor(Math.random() * 1e6)) },
    count: { type: "string", default: "1000" },
    shell: { type: "string", default: "zsh" },
    claude: { type: "string", default: "mock" },
    verbose: { type: "boolean" },
    help: { type: "boolean" },
  },
});
const { shell, claude } = values;
const [seed, count] = [Number(values.seed), Number(values.count)];
if (values.help || !Number.isInteger(seed) || !Number.isInteger(count) || count < 1) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

console.log(`--seed ${seed} --count ${count} --shell ${shell} --claude ${claude}`);
const { problems, figures } = await soak({ seed, count, shell, claude, log: values.verbose ? console.log : undefined });
for (const [name, value] of Object.entries(figures)) console.log(`${name}: ${value}`);
for (const [kind, found] of Object.entries(problems)) console.log([`${kind}: ${found.length}`, ...found].join("\n  "));
process.exit(Object.values(problems).flat().length > 0 ? 1 : 0);
