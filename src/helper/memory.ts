import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { preferSmallMemory } from "../system/small-memory.ts";

const SLACK_BYTES = 12 * 1024 * 1024;

let collect: (() => void) | undefined;
let least = Infinity;

/**
 * A transcript or a large input is garbage a moment later, but V8 is in no hurry, and every open shell has a helper.
 * Call this now and then, but not before the start is over.
 */
export function keepMemorySmall(): void {
  if (!collect) {
    preferSmallMemory();
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
  }
  least = Math.min(least, held());
  if (held() < least + SLACK_BYTES) return;
  collect();
  least = held();
}

function held(): number {
  const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return heap + buffers;
}
