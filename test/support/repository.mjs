// Work trees for the tests of snapshots.
import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** A committed `kept`, `edited`, `staged` and `gone`; the last three and `untracked` then hold work of the user's. */
export const DIRTY_REPOSITORY = `git init -q . && echo '*.log' >.gitignore &&
  for name in kept edited staged gone; do printf '1\n2\n3\n' >$name; done && git add . && git commit -qm first &&
  echo stashed >>kept && git stash -q && echo mine >>edited && echo mine >>staged && git add staged && rm gone &&
  echo mine >untracked && echo mine >my.log`;

const AUTHOR = { GIT_AUTHOR_NAME: "a", GIT_AUTHOR_EMAIL: "a@b", GIT_COMMITTER_NAME: "a", GIT_COMMITTER_EMAIL: "a@b" };

export function runIn({ cwd, env }, script, input) {
  return execFileSync("sh", ["-ec", script], {
    cwd,
    env: { ...env, ...AUTHOR },
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Every file and folder below `root`, with its permissions and bytes. */
export function treeAt(root, { withGit = true } = {}) {
  const entries = readdirSync(root, { withFileTypes: true }).filter(({ name }) => withGit || name !== ".git");
  return Object.fromEntries(
    entries.map((entry) => {
      const path = join(root, entry.name);
      if (entry.isDirectory()) return [entry.name, treeAt(path)];
      const content = entry.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, "latin1");
      return [entry.name, `${lstatSync(path).mode.toString(8)} ${content}`];
    }),
  );
}
