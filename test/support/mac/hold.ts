// A program for the simulated Mac, which tests run bundled. It tries for a lock or a place, and prints whether it got it.
// Usage: hold lock PATH MILLISECONDS | hold place DIRECTORY
import { takePlace } from "../../../src/conversation/supply/places.ts";
import { lock } from "../../../src/system/lock.ts";
import { identify } from "../../../src/system/processes.ts";

const [what, path, ms] = process.argv.slice(2);
const attempt =
  what === "lock"
    ? lock(path, AbortSignal.timeout(Number(ms))).catch(() => undefined)
    : takePlace({ directory: path, likely: true }, "", () => identify(process.pid));
void attempt.then((got) => console.log(got ? "taken" : "refused"));
