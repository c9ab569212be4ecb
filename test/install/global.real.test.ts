import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createSandbox, RELEASES, REPO } from "../support/sandbox.mjs";
import { scratch } from "../support/scratch.mjs";

// Not the settings of the npm that runs the tests, which name this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local_prefix)/.test(name)),
);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

function cleanCopy() {
  const copy = scratch();
  const files = run(REPO, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files) if (file && existsSync(join(REPO, file))) cpSync(join(REPO, file), join(copy, file));
  return copy;
}

const SOURCES = {
  "the packed tarball": (copy) => {
    symlinkSync(join(REPO, "node_modules"), join(copy, "node_modules"));
    run(copy, "npm", "pack");
    return join(
      copy,
      readdirSync(copy).find((name) => name.endsWith(".tgz")),
    );
  },
  "a git URL": (copy) => {
    run(copy, "git", "init");
    run(copy, "git", "add", ".");
    run(copy, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "copy");
    return `git+file://${copy}`;
  },
};

test.each(Object.keys(SOURCES))(
  "installed from %s, it holds a conversation on one real claude in both shells",
  async (source) => {
    const prefix = join(scratch(), "it's global");
    run("/", "npm", "install", "--global", "--prefer-offline", "--prefix", prefix, SOURCES[source](cleanCopy()));
    for (const shell of ["zsh", "bash"]) {
      const sandbox = await createSandbox({ claude: RELEASES[0], shell });
      onTestFinished(sandbox.close);
      const PATH = sandbox.env.PATH.replace(join(REPO, "bin"), join(prefix, "bin"));
      const { stdout, stderr } = await sandbox.runScript("command -v cc-shell; ask one; ask two; ask %history", {
        env: { PATH },
      });
      expect([stdout, stderr]).toEqual([
        `${prefix}/bin/cc-shell\necho: one\necho: two\n["one","two","%history"]\n`,
        "",
      ]);
      expect(sandbox.claudeStarts()).toHaveLength(1);
    }
  },
  600_000,
);
