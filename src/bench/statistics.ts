export interface Summary {
  median: number;
  /** The quartiles: half of the samples lie between them. */
  low: number;
  high: number;
  count: number;
}

export function summarize(samples: number[]): Summary {
  const sorted = samples.toSorted((a, b) => a - b);
  const quantile = (fraction: number): number => {
    const position = (sorted.length - 1) * fraction;
    const [below = NaN, above = below] = sorted.slice(Math.floor(position));
    return below + (above - below) * (position % 1);
  };
  return { median: quantile(0.5), low: quantile(0.25), high: quantile(0.75), count: sorted.length };
}

/** Such as "14.2 ms (13.8–15.1)". */
export function describeTimes({ median, low, high, count }: Summary): string {
  const [unit, divisor] = median < 1000 ? ["ms", 1] : ["s", 1000];
  const decimals = median / divisor < 10 ? 2 : median / divisor < 100 ? 1 : 0;
  const show = (ms: number): string => (ms / divisor).toFixed(decimals);
  return `${show(median)} ${unit}${count > 1 ? ` (${show(low)}–${show(high)})` : ""}`;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
