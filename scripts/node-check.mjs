// What each entry point starts with, so that an old Node says what is needed before it meets anything that it lacks.

/** Node parses a whole file before it runs the first line. Ubuntu 22.04 still has this release. */
export const OLDEST_SYNTAX = "node12";

/** Node 21 and the first releases of 22 lack process.getBuiltinModule, which 20.19 has. With --if, status 1 means no. */
export const NODE_CHECK = `{
  const [major, minor] = process.versions.node.split(".").map(Number);
  const needed = major > 20 ? [22, 3] : [20, 19];
  if (major < needed[0] || (major === needed[0] && minor < needed[1])) {
    const found = process.versions.node + " at " + process.execPath;
    console.error("cc-shell: this needs Node " + needed.join(".") + " or later, not " + found + "; put a newer one first on PATH");
    process.exit(process.argv.includes("--if") ? 3 : 1);
  }
}`;
