/**
 * For a process that every open shell has. A small young generation keeps the resident size flat, and the optimizing
 * compiler takes memory and would compete with claude. Call this only once the start is over: after a flag has
 * changed, V8 refuses all bytecode that was kept, Node's own too.
 */
export function preferSmallMemory(): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const flag of ["--semi-space-growth-factor=1", "--no-opt"]) setFlagsFromString(flag);
}
