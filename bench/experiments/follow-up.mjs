import { alternate } from "../../src/bench/alternate.ts";
import { sum, summarize } from "../../src/bench/statistics.ts";
import { echoed, expectAnswer } from "../check.mjs";
import { inLab } from "../lab.mjs";
import { compare, sampled } from "../results.mjs";

/** @import { Arm, Conditions, Experiment } from "../lab.mjs" */

/** @typedef {Arm & { name: string, position: string, asked: number }} Conversation */
/** @typedef {(name: string) => number[] | undefined} TimesOf */

const BLOCK = 5;
// One claude process can be some percent faster than the next for its whole life, so each arm gets several.
const CONVERSATIONS = 4;
const DELAY_MS = 1500;
const COLD = "`claude -p --resume`";
const POSITIONS = [
  { row: "follow-up", position: "plain", measure: "A follow-up `ask`", atMost: 1.15 },
  { row: "substitution", position: "substitution", measure: "The same in `$(…)`", atMost: 1.5 },
  { row: "piped", position: "piped", measure: "The same with piped stdin", atMost: 1.3 },
];
const BARE = [
  { position: "plain", measure: "A follow-up through a helper that decides nothing" },
  // That helper reads a pipe through /proc.
  ...(process.platform === "linux" ? [{ position: "piped", measure: "The same helper, with piped stdin" }] : []),
];

/** @type {Experiment} */
export async function followUp(options) {
  const { shells, wants } = options;
  const positions = POSITIONS.filter(({ row }) => wants(row));
  const bare = (wants("bare") ? BARE : []).flatMap((row) =>
    shells.map((shell) => ({ ...row, shell, name: `bare-${shell} ${row.position}` })),
  );
  const names = [
    ...(positions.length + bare.length > 0 ? ["floor"] : []),
    ...shells.flatMap((shell) => positions.map(({ position }) => `${shell} ${position}`)),
    ...(wants("cold") ? [...shells.map((shell) => `${shell} plain`), "cold"] : []),
    ...bare.map(({ name }) => name),
  ];
  const plan = { warmUp: options.quick ? 2 : 10, samples: options.samples(30) };
  /** @type {TimesOf[]} */
  const rounds = [];
  while (rounds.length < (options.quick ? 1 : CONVERSATIONS)) rounds.push(await converse(options, plan, names));
  /** @param {string} name */
  const timesOf = (name) => rounds.flatMap((round) => round(name) ?? []);
  /** @type {[string, number[]]} */
  const against = ["floor", timesOf("floor")];
  return [
    ...positions.flatMap(({ position, measure, atMost }) =>
      shells.map((shell) => compare({ measure, shell, times: timesOf(`${shell} ${position}`), against, atMost })),
    ),
    ...bare.map(({ measure, shell, name }) => compare({ measure, shell, times: timesOf(name), against })),
    ...(wants("cold") ? shells : []).map((shell) =>
      compare({
        measure: "A follow-up, against the cold CLI",
        shell,
        times: timesOf(`${shell} plain`),
        against: [COLD, timesOf("cold")],
        fasterBy: 10,
      }),
    ),
  ];
}

/**
 * A person asks a dozen questions and not a thousand, so each sample is the mean of twelve on new processes. The other
 * arm has none of our rules and hooks, and so what those cost inside claude counts against us.
 * @type {Experiment}
 */
export function firstTwelve(options) {
  return inLab(options, async (lab) => {
    const bare = options.shells.map((shell) => `bare-${shell}`);
    const times = await alternate(
      ["plain-claude", "floor", ...options.shells, ...bare],
      options.samples(9),
      async (kind) => {
        const arm = { name: kind, position: "plain", asked: 0, ...(await lab.open(kind)) };
        const [, ...followUps] = await askSeveral(arm, 13);
        await arm.close();
        return sum(followUps) / followUps.length;
      },
    );
    /** @type {[string, number[] | undefined]} */
    const against = ["a bare claude", times.get("plain-claude")];
    return [
      ...options.shells.flatMap((shell) => [
        compare({
          measure: "A new shell's first 12 follow-ups",
          shell,
          times: times.get(shell),
          against,
          atMost: 1.25,
        }),
        compare({
          measure: "The 12 through a helper that decides nothing",
          shell,
          times: times.get(`bare-${shell}`),
          against,
        }),
      ]),
      compare({ measure: "The 12 with our flags, and no shell or helper", times: times.get("floor"), against }),
    ];
  });
}

/** @type {Experiment} */
export async function withModelDelay(options) {
  const plan = { warmUp: 1, samples: options.samples(4), block: 1 };
  const timesOf = await converse({ ...options, delayMs: DELAY_MS }, plan, [...options.shells, "cold"]);
  return options.shells.map((shell) => {
    const warm = summarize(sampled(timesOf(shell))).median;
    const cold = summarize(sampled(timesOf("cold"))).median;
    const measure = `A follow-up when the model takes ${DELAY_MS / 1000} s`;
    return {
      ...compare({ measure, shell, times: timesOf(shell), against: [COLD, timesOf("cold")] }),
      outcome: `saves ${Math.round(cold - warm)} ms, ${Math.round((1 - warm / cold) * 100)}%`,
    };
  });
}

/**
 * claude slows as a conversation grows, so each arm, named "KIND [POSITION]", has a conversation of its own, and
 * all grow in step.
 * @param {Conditions} options
 * @param {{ warmUp: number, samples: number, block?: number }} plan
 * @param {string[]} names
 * @returns {Promise<TimesOf>}
 */
function converse(options, { warmUp, samples, block = Math.min(BLOCK, samples) }, names) {
  return inLab(options, async (lab) => {
    /** @type {Conversation[]} */
    const arms = [];
    for (const name of new Set(names)) {
      const [kind = name, position = "plain"] = name.split(" ");
      arms.push({ name, position, asked: 0, ...(await lab.openWarm(kind)) });
    }
    await alternate(arms, 1, (arm) => askSeveral(arm, warmUp));
    const blocks = await alternate(arms, Math.ceil(samples / block), (arm) => askSeveral(arm, block));
    await Promise.all(arms.map(expectWholeHistory));
    const times = new Map([...blocks].map(([{ name }, samples]) => [name, samples.flat()]));
    return (name) => times.get(name);
  });
}

/**
 * @param {Conversation} arm
 * @param {number} questions
 */
async function askSeveral(arm, questions) {
  const times = [];
  while (times.length < questions) times.push(await arm.time(...echoed(arm.position, `question ${++arm.asked}`)));
  return times;
}

/**
 * An arm that lost its conversation would have had less to do.
 * @param {Conversation} arm
 */
async function expectWholeHistory({ name, ask, asked }) {
  const { text } = await ask("plain", "%history");
  expectAnswer(`${name}, counting its history`, String(JSON.parse(text).length), String(asked + 1));
}
