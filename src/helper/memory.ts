import { getHeapStatistics } from "node:v8";

const SLACK_BYTES = 12 * 1024 * 1024;
let least = Infinity;

/**
 * A transcript or a large input is garbage a moment later, but V8 is in no hurry, and every open shell has a helper.
 * Needs --expose-gc.
 */
export function collectLargeGarbage(): void {
  least = Math.min(least, held());
  if (held() < least + SLACK_BYTES) return;
  globalThis.gc?.();
  least = held();
}

function held(): number {
  const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return heap + buffers;
}
