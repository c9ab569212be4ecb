import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openDesk } from "../recorder/tabs.ts";
import { playScene, setUpAtPrompt } from "../setup/scene.ts";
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

const QUESTIONS = "command -v cc-shell; command node -p process.execPath; ask one; ask two; ask %history";
const SHELLS = [
  ["zsh", "-f", 'eval "$(cc-shell init zsh)"'],
  ["bash", "--norc", 'eval "$(cc-shell init bash)"'],
  ["bash", "--norc", 'eval "$(cc-shell init bash3)"'],
  ["fish", "--no-config", "cc-shell init fish | source"],
];
const OTHER_NODES = (process.env.TEST_NODES ?? "").split(":").filter(Boolean);

async function converse(prefix, node, claude, [shell, noRcFiles, loadLine]) {
  const sandbox = await createSandbox({ claude });
  onTestFinished(sandbox.close);
  rmSync(sandbox.path("bin/node"));
  symlinkSync(node, sandbox.path("bin/node"));
  const PATH = sandbox.env.PATH.replace(join(REPO, "bin"), join(prefix, "bin"));
  const program = run("/", "sh", "-c", `command -v ${shell}`).trim();
  const result = await sandbox.run(program, [noRcFiles, "-c", `${loadLine}\n${QUESTIONS}`], { env: { PATH } });
  expect([result.stdout, result.stderr], `${loadLine} on ${node}`).toEqual([
    `${prefix}/bin/cc-shell\n${realpathSync(node)}\necho: one\necho: two\n["one","two","%history"]\n`,
    "",
  ]);
  expect(sandbox.claudeStarts()).toHaveLength(1);
}

// An install from git builds twice, which takes too long for CI.
test.each(Object.keys(SOURCES).slice(0, process.env.TEST_FULL ? undefined : 1))(
  "installed from %s, setup leads to the README's scene, and it holds a conversation on one claude in every shell and on every Node",
  async (source) => {
    const prefix = join(scratch(), "it's global");
    run("/", "npm", "install", "--global", "--prefer-offline", "--prefix", prefix, SOURCES[source](cleanCopy()));
    expect(readFileSync(join(prefix, "share/man/man1/cc-shell.1"), "utf8")).toMatch(/^\.TH CC-SHELL 1/);
    for (const shell of process.env.TEST_FULL ? ["zsh", "bash", "fish"] : ["zsh"]) {
      const desk = await openDesk(shell, RELEASES[0]);
      desk.sandbox.env.PATH = desk.sandbox.env.PATH.replace(join(REPO, "bin"), join(prefix, "bin"));
      desk.writeRc();
      await setUpAtPrompt(desk);
      await playScene(desk);
    }
    for (const shell of SHELLS) {
      // The real claude takes seconds to start, and does not run on our Node.
      const onOthers = OTHER_NODES.map((node) => converse(prefix, node, "mock", shell));
      await Promise.all([converse(prefix, process.execPath, RELEASES[0], shell), ...onOthers]);
    }
  },
  600_000,
);
