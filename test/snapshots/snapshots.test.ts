import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync } from "node:fs";
import { relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { environmentOf } from "../../src/protocol/environment.ts";
import { Journal } from "../../src/snapshots/journal.ts";
import { patchesOf } from "../../src/snapshots/patch.ts";
import { Recorder } from "../../src/snapshots/recorder.ts";
import { planReversal, restore } from "../../src/snapshots/restore.ts";
import { DIRTY_REPOSITORY, runIn, treeAt } from "../support/repository.mjs";

function openTree(setUp = DIRTY_REPOSITORY) {
  const top = realpathSync(mkdtempSync("/tmp/cct."));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const cwd = `${top}/a tree`;
  mkdirSync(cwd);
  const variables = { PATH: process.env.PATH, HOME: `${top}/home` };
  const snapshots = { directory: `${top}/snapshots`, env: environmentOf(variables, process.umask()) };
  const run = (script, input) => runIn({ cwd, env: variables }, script, input);
  run(setUp);
  const recorder = new Recorder(snapshots.directory);
  const watch = (file) => recorder.watch({ question: "q", cwd, file, launch: { cwd, env: snapshots.env } });
  const work = () => new Journal(snapshots.directory).whole;
  const named = (omissions) => omissions.map(({ file, why }) => `${relative(cwd, file)}: ${why}`).sort();
  return {
    top,
    cwd,
    snapshots,
    recorder,
    run,
    watch,
    work,
    /** As a command, or with `file` as an edit tool. */
    async claude(script, file) {
      await watch(file);
      run(script);
      await recorder.finish();
      expect((await recorder.reportOn("q")).problem).toBeUndefined();
    },
    changed: () =>
      work()
        .changes.map(({ path }) => path)
        .sort(),
    omitted: () => named(work().omissions),
    patch: async () => (await patchesOf(snapshots, work().changes, cwd, true))[0].text,
    /** Resolves to the files that were left alone. */
    async rewind() {
      const plan = planReversal(work().changes);
      const done = await restore(snapshots, plan.changes, work().began);
      return named([...plan.leftAlone, ...done.leftAlone]);
    },
  };
}

const ODD_NAME = `"$(printf 'a "b\\n\\303\\251*')"`;

test.each([
  ["edits", "", "for name in kept edited staged untracked; do echo claude >>$name; done; echo back >gone"],
  [
    "new files in new and old folders",
    "mkdir empty",
    `mkdir -p a/b; echo x >a/b/c; echo x >empty/d; echo >${ODD_NAME}`,
  ],
  ["removals", "echo key >private; chmod 600 private; mkdir d; echo x >d/x", "rm -r kept untracked private d"],
  ["modes and links", "ln -s kept link", "chmod +x kept; rm link edited; echo x >link; ln -s /nowhere edited"],
  ["a file and a folder that swap", "mkdir d; echo x >d/x", "rm -r d kept; echo x >d; mkdir kept; echo x >kept/x"],
  ["a folder that becomes a link", "mkdir d e; echo x >d/x; echo y >e/x; git add d e", "rm -r d; ln -s e d"],
  [
    "bytes that are not UTF-8",
    String.raw`printf 'caf\351\n' >latin; printf '\0\1' >binary`,
    "echo x | tee -a latin binary kept",
  ],
  [
    "CRLF that git converts",
    String.raw`git config core.autocrlf true; printf 'a\r\nb' >dos; touch -t 200001010000 dos; git add dos`,
    "echo c >>dos",
  ],
  [
    "a filter that keeps the size",
    "echo 'up filter=up' >.gitattributes; git config filter.up.clean 'tr a-z A-Z'; echo low >up; touch -t 200001010000 up; git add up",
    "echo x >>up",
  ],
  [
    "files that git is told to overlook",
    "git update-index --assume-unchanged kept; git update-index --skip-worktree edited; echo mine >>kept; git add -N untracked; git add -f my.log",
    "echo x | tee -a kept edited untracked my.log",
  ],
  ["a split index", "git update-index --split-index", "echo x >>kept"],
  ["SHA-256", "rm -rf .git; git init -q --object-format=sha256 .; git add .", "echo x >>kept"],
  ["a repository with no index", "rm -rf .git; git init -q .", "echo x >>kept"],
])("%s: the patch applies, and a rewind gives the dirty tree back exactly", async (_, more, script) => {
  const tree = openTree(`${DIRTY_REPOSITORY}\n${more}`);
  const before = treeAt(tree.cwd);
  tree.run("cp -pRP . ../copy; rm -rf ../copy/.git");
  await tree.claude(script);
  // A patch is made for the repository's kind of hash.
  tree.run(
    "format=$(git rev-parse --show-object-format); cd ../copy; git init -q --object-format=$format .; git apply",
    await tree.patch(),
  );
  const filesIn = (root) =>
    tree.run(`cd '${root}'; find . -name .git -prune -o -type f -exec cksum {} + -o -type l -print | sort`);
  expect(filesIn(`${tree.top}/copy`)).toBe(filesIn(tree.cwd));
  expect(await tree.rewind()).toEqual([]);
  expect(treeAt(tree.cwd)).toEqual(before);
});

test("no program that the repository configures is run", async () => {
  const tree = openTree(`${DIRTY_REPOSITORY}
    printf '#!/bin/sh\\ntouch %s/../ran; cat\\n' "'$PWD'" >../evil; chmod +x ../evil; evil=$(cd ..; pwd)/evil
    echo '* filter=x diff=x' | tee .gitattributes >.git/info/attributes
    for key in core.fsmonitor filter.x.clean filter.x.smudge diff.x.textconv diff.external core.pager; do git config $key $evil; done
    for hook in post-index-change reference-transaction post-checkout; do cp $evil .git/hooks/$hook; done`);
  await tree.claude("echo x >>kept");
  await tree.claude("echo y >>kept", "kept");
  expect(await tree.patch()).toContain("+x\n+y\n");
  await tree.rewind();
  expect(existsSync(`${tree.top}/ran`)).toBe(false);
  tree.run("git status </dev/null");
  expect(existsSync(`${tree.top}/ran`)).toBe(true);
});

test("what the user does between two tools is not claude's, and such a file is left alone", async () => {
  const tree = openTree();
  await tree.claude("echo first | tee -a kept edited staged");
  tree.run("echo user | tee -a kept untracked");
  await tree.claude("echo second >>kept");
  tree.run("echo user >>edited");
  expect(await tree.patch()).not.toMatch(/^\+(user|mine)/m);
  expect(await tree.rewind()).toEqual(["edited: changed since", "kept: changed since"]);
  expect(tree.run("tail -n 1 staged; tail -n 1 untracked; tail -n 3 kept")).toBe("mine\nuser\nfirst\nuser\nsecond\n");
});

test("a file that only comes into view is not taken for a new one", async () => {
  const tree = openTree(`${DIRTY_REPOSITORY}; git init -q inner; echo mine >inner/x; head -c 11000000 /dev/zero >big`);
  await tree.claude("echo >.gitignore; echo x >>my.log; rm -rf inner/.git; echo small >big");
  expect(tree.changed()).toEqual([".gitignore"]);
  expect(tree.omitted()).toEqual(["big: over 10 MB", "inner: a repository of its own"]);
});

test("ignored and very large files are left out, and named where they are known to have changed", async () => {
  const tree = openTree(
    `${DIRTY_REPOSITORY}; git config core.excludesFile ../more; echo global >../more; echo local >.git/info/exclude`,
  );
  await tree.claude("head -c 11000000 /dev/zero >kept; touch new.log global local");
  await tree.claude("echo x >>my.log", "my.log");
  await tree.claude("echo >>.git/config", ".git/config");
  expect(tree.changed()).toEqual([]);
  expect(tree.omitted()).toEqual([".git/config: git's own", "kept: over 10 MB", "my.log: ignored"]);
});

test("a rewind needs nothing that the user's repository may drop", async () => {
  const tree = openTree(`${DIRTY_REPOSITORY}; touch -t 200001010000 kept; git add kept`);
  await tree.claude("echo x >kept");
  tree.run("rm -rf .git");
  await tree.rewind();
  expect(tree.run("cat kept")).toBe("1\n2\n3\n");
});

test("outside a repository an edit is covered, also through a link, and a command is said not to be", async () => {
  const tree = openTree("echo old >file; ln -s file link");
  await tree.claude("echo new >link", "link");
  await tree.claude("touch made");
  expect(tree.changed()).toEqual(["file"]);
  expect(tree.work().gaps).toEqual([expect.stringContaining("outside a git repository")]);
  await tree.rewind();
  expect(tree.run("cat link; ls")).toBe("old\nfile\nlink\nmade\n");
});

test.each([
  [0, ["kept"], []],
  [-60, [], ["kept: changed after claude was killed"]],
])("a span that a kill left open counts what changed until then: %i s", async (seconds, changed, omitted) => {
  const tree = openTree();
  await tree.watch();
  tree.run("echo x >>kept");
  const { directory, env } = tree.snapshots;
  cpSync(`${directory}/open-span.json`, `${tree.top}/span`);
  await tree.recorder.discard();
  cpSync(`${tree.top}/span`, `${directory}/open-span.json`);
  const killed = Date.now() / 1000 + seconds;
  utimesSync(`${directory}/open-span.json`, killed, killed);
  await new Recorder(directory).settle(env);
  expect([tree.changed(), tree.omitted()]).toEqual([changed, omitted]);
});

test("a snapshot that fails lets the tool run, and says why", async () => {
  const tree = openTree(`${DIRTY_REPOSITORY}; echo torn >.git/index`);
  await tree.watch();
  await tree.recorder.finish();
  expect((await tree.recorder.reportOn("q")).problem).toMatch(/^a snapshot failed.*index/);
});

test("a file that was moved from an ignored name is never removed, and one that was renamed is", async () => {
  const tree = openTree(`${DIRTY_REPOSITORY}; echo only copy >my.log`);
  await tree.claude("mv my.log notes; mv untracked renamed; mv kept both; echo x >>both");
  await tree.rewind();
  expect(tree.omitted()).toEqual(["notes: moved from where there is no snapshot"]);
  expect(tree.run("ls")).toBe("edited\nkept\nnotes\nstaged\nuntracked\n");
});

test("what changes during a command that runs after its turn is not taken for claude's", async () => {
  const tree = openTree();
  await tree.recorder.watch({ question: "q", cwd: tree.cwd, launch: tree.snapshots, isUnattended: true });
  tree.run("touch mine");
  await tree.recorder.finish();
  expect(tree.work()).toMatchObject({ changes: [], gaps: [expect.stringContaining("after the turn")] });
});
