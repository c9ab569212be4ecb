import { existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { waitUntil } from "../support/sandbox.mjs";
import { bashTool, filesIn, history, lines, plantProject, whatRan } from "../support/scene.ts";
import { openShell, sees } from "../support/shell.ts";

const PLANTED = sees("planted instructions");

/** Whether the project's CLAUDE.md reaches the model, in a new conversation. */
async function loads(shell) {
  await shell.answer("/new");
  return JSON.parse(await shell.answer("-q", PLANTED));
}

/** What claude's own trust dialog records. */
const answerDialog = (shell, hasTrustDialogAccepted) =>
  shell.write("~/.claude.json", JSON.stringify({ projects: { [shell.cwd]: { hasTrustDialogAccepted } } }));

// In a real shell, since cc_open starts claude too.
test(
  "an untrusted project runs nothing, and ask says once what it skipped and how to load it",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    const root = plantProject(shell);
    const { stdout, stderr } = await shell.sandbox.runScript(
      `mkdir below; cc_open; ask one; ask --once two; cd below; ask three; cd ..; ask ${PLANTED}`,
    );
    expect(stdout).toBe(lines("echo: one", "echo: two", "echo: three", "false"));
    expect(whatRan(root)).toEqual([]);
    expect(stderr).toMatch(/^.*CLAUDE\.md.*\.mcp\.json.*\.claude\/settings\.json.*\/trust.*\n$/);
  },
);

test("nothing is said where there is nothing to skip", async () => {
  const shell = await openShell();
  shell.write("~/.claude/settings.json", "{}");
  expect(await shell.ask("one")).toMatchObject({ status: 0, stderr: "" });
  shell.cd(shell.env.HOME);
  expect(await shell.ask("two")).toMatchObject({ status: 0, stderr: "" });
});

test(
  "/trust loads the project into the running conversation, and stores nothing in it",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    const root = plantProject(shell);
    const before = filesIn(root);
    await shell.answer("one");
    await shell.answer("/trust");
    expect(await shell.answer(PLANTED)).toBe("true");
    await waitUntil(() => existsSync(`${root}/server-ran`));
    expect((await history(shell))[0]).toBe("one");
    await shell.close();
    expect(filesIn(root)).toEqual([...before, "hook-ran", "server-ran"].sort());
  },
);

test("trust outlasts the shell and reaches below, until /untrust", async () => {
  const shell = await openShell();
  plantProject(shell);
  await shell.answer("/trust");
  await shell.close();
  const next = shell.anotherShell();
  expect(await loads(next)).toBe(true);
  next.cd("below");
  expect(await loads(next)).toBe(true);
  next.cd("..");
  await next.answer("/untrust");
  expect(await loads(next)).toBe(false);
});

test("trust that was given in claude counts, and /untrust overrides it", { tags: ["real"] }, async () => {
  const shell = await openShell();
  plantProject(shell);
  answerDialog(shell, true);
  expect(await loads(shell)).toBe(true);
  await shell.answer("/untrust");
  expect(await loads(shell)).toBe(false);
});

test("a directory that claude knows but does not trust is not trusted", async () => {
  const shell = await openShell();
  const root = plantProject(shell);
  answerDialog(shell, false);
  expect(await shell.answer("one")).toBe("echo: one");
  expect(whatRan(root)).toEqual([]);
});

test("trust does not pass into a repository below, nor into a submodule", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const below = [plantProject(shell, "clone"), plantProject(shell, "module")];
  rmSync(`${below[1]}/.git`, { recursive: true });
  shell.write("module/.git", "gitdir: ../elsewhere\n");
  answerDialog(shell, true);
  await shell.answer("/trust");
  for (const directory of below) {
    shell.cd(directory);
    expect(await loads(shell), directory).toBe(false);
  }
  expect(whatRan(shell.sandbox.cwd)).toEqual([]);
});

test("trust reaches neither a parent, a sibling with a longer name, nor the target of a link", async () => {
  const shell = await openShell();
  const root = plantProject(shell);
  plantProject(shell, "app-two");
  shell.cd("app");
  symlinkSync("../app-two", `${root}/app/link`);
  await shell.answer("/trust");
  for (const directory of ["link", "../../app-two", ".."]) {
    shell.cd(directory);
    expect(await shell.answer("one")).toBe("echo: one");
  }
  expect(whatRan(root)).toEqual([]);
});

test("a cd from a trusted project into an untrusted one runs nothing there", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const [mine, theirs] = [plantProject(shell, "mine"), plantProject(shell, "theirs")];
  shell.cd(mine);
  await shell.answer("/trust");
  expect(await shell.answer("one")).toBe("echo: one");
  shell.cd(theirs);
  expect(await history(shell)).toEqual(["one", "%history"]);
  expect(whatRan(mine)).toContain("hook-ran");
  expect(whatRan(theirs)).toEqual([]);
});

test("an untrusted project cannot allow tools", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  for (const name of ["settings", "settings.local"])
    shell.write(`.claude/${name}.json`, '{"permissions":{"allow":["Bash"]}}');
  expect((await shell.ask(bashTool("touch made"))).stdout).toMatch(/^tool failed/);
  expect(readdirSync(shell.cwd)).not.toContain("made");
});

test("CC_SHELL_TRUST=all loads a project without a word", async () => {
  const shell = await openShell();
  plantProject(shell);
  shell.variables.CC_SHELL_TRUST = "all";
  expect(await shell.ask(PLANTED)).toMatchObject({ stdout: "true\n", stderr: "" });
});

test("the user's own hooks run in an untrusted directory", async () => {
  const shell = await openShell();
  plantProject(shell, shell.env.HOME);
  await shell.answer("one");
  expect(whatRan(shell.env.HOME)).toContain("hook-ran");
});

test("a damaged trust file trusts nothing", async () => {
  const shell = await openShell();
  const root = plantProject(shell);
  const state = `${shell.env.HOME}/.local/state/cc-shell`;
  await shell.answer("/trust");
  for (const file of filesIn(state, /^trust/)) shell.write(`${state}/${file}`, "{\n");
  await shell.ask("one");
  expect(readdirSync(state)).toContain("trust.json");
  expect(whatRan(root)).toEqual([]);
});
