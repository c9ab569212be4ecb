import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";

const SAMPLES = 40;
const PIPES_OF_A_CHILD = 3;
const MOST_CHILDREN = 12;
// Node's heap and compiled code settle slowly, and a descriptor may be open for a moment.
const ALLOWED_GROWTH = { megabytes: 10, descriptors: 2 };

/** The memory and descriptors of one helper over time. */
export class Footprint {
  nextAt = 0;
  #samples = [];

  sample(pid, asked, count) {
    this.nextAt = asked + count / SAMPLES;
    const megabytes = Math.round(Number(outputOf("ps", ["-o", "rss=", "-p", pid])) / 1024);
    this.#samples.push({ pid, megabytes, descriptors: ownDescriptors(pid) });
  }

  problems() {
    if (new Set(this.#samples.map(({ pid }) => pid)).size > 1) return ["the helper was replaced though not killed"];
    return Object.entries(ALLOWED_GROWTH).flatMap(([unit, allowed]) => {
      const [early, late] = this.#earlyAndLate(unit);
      return late - early > allowed ? [`from ${early} to ${late} ${unit}`] : [];
    });
  }

  figures() {
    const series = (unit) => this.#samples.map((sample) => sample[unit]).join(" ");
    return { "helper megabytes": series("megabytes"), "helper descriptors": series("descriptors") };
  }

  /** The lows of the second and the last quarter: a leak raises the floor, and the first is warming up. */
  #earlyAndLate(unit) {
    const values = this.#samples.map((sample) => sample[unit]);
    const quarter = Math.ceil(values.length / 4);
    if (values.length < 4) return [0, 0]; // too short a run to tell
    return [values.slice(quarter, 2 * quarter), values.slice(-quarter)].map((part) => Math.min(...part));
  }
}

/** A helper fills its few places for claudes as a run goes on, and their pipes are no leak. */
function ownDescriptors(pid) {
  const [before, descriptors, after] = [countChildren(pid), countDescriptors(pid), countChildren(pid)];
  if (after > MOST_CHILDREN) throw new Error(`the helper has ${after} children`);
  return descriptors - PIPES_OF_A_CHILD * Math.min(before, after);
}

function countChildren(pid) {
  return outputOf("ps", ["-A", "-o", "ppid="])
    .split("\n")
    .filter((parent) => Number(parent) === Number(pid)).length;
}

function countDescriptors(pid) {
  if (process.platform === "linux") return readdirSync(`/proc/${pid}/fd`).length;
  return outputOf("lsof", ["-Ff", "-p", pid]).match(/^f\d+$/gm).length;
}

const outputOf = (program, args) => execFileSync(program, args.map(String), { encoding: "utf8" });
