/**
 * Runs each arm once a round, one at a time, and returns each arm's results. Every other round goes backwards, so that
 * neither a drifting machine nor a cache that the first arm filled favours one of them.
 */
export async function alternate<Arm, Result>(
  arms: readonly Arm[],
  rounds: number,
  run: (arm: Arm, round: number) => Promise<Result>,
): Promise<Map<Arm, Result[]>> {
  const results = new Map(arms.map((arm): [Arm, Result[]] => [arm, []]));
  for (let round = 0; round < rounds; round++) {
    for (const arm of round % 2 === 0 ? arms : arms.toReversed()) results.get(arm)?.push(await run(arm, round));
  }
  return results;
}
