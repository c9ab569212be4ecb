/** For a module outside the bundle. scripts/bundle.mjs says why this has a file to itself. */
export function importModule(url: string): Promise<unknown> {
  return import(url);
}
