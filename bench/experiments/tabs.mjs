import { sum } from "../../src/bench/statistics.ts";
import { isClaude, isHelper, isStartedAhead, pssKiB, settledProcesses } from "../census.mjs";
import { inNewHome } from "../home.mjs";
import { count } from "../results.mjs";

/** @import { Running } from "../census.mjs" */
/** @import { Experiment } from "../lab.mjs" */

const UNASKED_AT_MOST = 3;

/**
 * What open tabs cost. The first `asked` of them each ask one question before the next opens.
 * @type {Experiment}
 */
export async function openTabs(options) {
  const tabs = options.quick ? 2 : 10;
  const situations = [
    { name: "never asked", asked: 0 },
    { name: "asked in the first", asked: 1 },
    { name: "asked in each", asked: tabs },
  ];
  const results = [];
  for (const shell of options.shells) {
    for (const { name, asked } of situations) {
      const result = await inNewHome(options, shell, async (home) => {
        for (let opened = 0; opened < tabs; opened++) {
          const tab = await home.openTab();
          if (opened < asked) await tab.ask("ask", "what does this code do");
          // Other tabs learn of a question only once its helper is at rest.
          if (opened === asked - 1) await settledProcesses(home, options.signal);
        }
        return judge(await settledProcesses(home, options.signal), asked);
      });
      results.push({ measure: `${tabs} tabs, ${name}`, shell, ...result });
    }
  }
  return results;
}

/**
 * @param {Running[]} processes
 * @param {number} asked
 */
function judge(processes, asked) {
  /** @param {(command: string) => boolean} test */
  const howMany = (test) => processes.filter(({ command }) => test(command)).length;
  const [helpers, claudes] = [howMany(isHelper), howMany(isClaude)];
  if (asked > 0 && (helpers === 0 || claudes === 0))
    throw new Error("the helper or its claude was not recognised, so the counts mean nothing");
  return {
    measured: memoryOf(processes),
    outcome: `${helpers} Node, ${claudes} claude (${howMany(isStartedAhead)} started ahead)`,
    ...(asked === 0
      ? { target: "0 Node, 0 claude", met: helpers + claudes === 0 }
      : { target: `≤ ${asked} + ${UNASKED_AT_MOST} claude`, met: claudes - asked <= UNASKED_AT_MOST }),
  };
}

/** @param {Running[]} processes */
function memoryOf(processes) {
  /** @param {number} kibibytes */
  const show = (kibibytes) => `${count(Math.round((kibibytes * 1024) / 1e6))} MB`;
  const rss = sum(processes.map(({ rssKiB }) => rssKiB));
  const pss = sum(processes.map(({ pid }) => pssKiB(pid)));
  return `RSS ${show(rss)}${Number.isNaN(pss) ? "" : `, PSS ${show(pss)}`}`;
}
