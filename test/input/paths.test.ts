import { symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { takeMatches } from "../../src/input/files.ts";
import { Intake } from "../../src/input/intake.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { readSystemFile } from "../../src/settings/prompts.ts";
import { NEVER } from "../../src/system/waiting.ts";
import { openShell } from "../support/shell.ts";

/** The texts that -f would attach. */
async function attached({ cwd, env }, pattern) {
  const intake = new Intake(undefined, undefined);
  const files = await intake.collect(() =>
    takeMatches([pattern], { cwd, env: environmentOf(env), signal: NEVER }, intake),
  );
  return files.map(({ text }) => text);
}

test(".. after a symlink leads where it does for cat", async () => {
  const shell = await openShell();
  shell.write("n.txt", "beside the link");
  shell.write("real/n.txt", "beside the target");
  shell.write("real/schema.json", "[]");
  shell.write("real/sub/file", "");
  symlinkSync("real/sub", `${shell.cwd}/link`);
  for (const pattern of ["link/../n.txt", "link/../*.txt", `${shell.cwd}/link/../n.*`])
    expect(await attached(shell, pattern)).toEqual(["beside the target"]);
  await expect(attached(shell, "missing/../n.txt")).rejects.toThrow("no such file");
  await expect(attached(shell, "l*/../n.txt")).rejects.toThrow("after a wildcard");

  shell.cd("link");
  for (const pattern of ["../n.txt", "../*.txt"]) expect(await attached(shell, pattern)).toEqual(["beside the target"]);
  expect(readSystemFile("../n.txt", shell.cwd, environmentOf(shell.env))).toBe("beside the target");
  expect((await shell.ask("--schema", "../schema.json", "why")).stderr).toContain("not a JSON object");
});

test.each(["(auth)", "[id]", "[...slug]", "[[...all]]", "!old", "+(a)", "@(a|b)", "(.)photo", "c++", 'a"b"', "$id"])(
  "%s is a plain name in a glob, in the current directory and in HOME",
  async (name) => {
    const shell = await openShell();
    shell.write(`app/${name}/page.tsx`, "page");
    shell.write(`app/${name}.css`, "style");
    for (const decoy of ["auth", "i", "s", "a"]) shell.write(`app/${decoy}/page.tsx`, "decoy");
    for (const pattern of [`app/${name}/*.tsx`, `*/${name}/page.tsx`, `**/${name}/*.{tsx,js}`])
      expect(await attached(shell, pattern), pattern).toEqual(["page"]);
    shell.cd("app");
    expect(await attached(shell, `${name}.c*`)).toEqual(["style"]);
    shell.cd(name);
    for (const pattern of ["*.tsx", "~/*.tsx", `${shell.cwd}/*.tsx`])
      expect(await attached({ cwd: shell.cwd, env: { HOME: shell.cwd } }, pattern), pattern).toEqual(["page"]);
  },
);

test("brackets that name no file are a set of characters, and a backslash quotes", async () => {
  const shell = await openShell();
  for (const name of ["a", "b", "c"]) shell.write(`(x)/${name}.ts`, name);
  expect(await attached(shell, "(x)/[ab].ts")).toEqual(["a", "b"]);
  expect(await attached(shell, "*/[!a].ts")).toEqual(["b", "c"]);
  expect(await attached(shell, String.raw`\(x\)/a.*`)).toEqual(["a"]);
});

// macOS allows no such name.
test.skipIf(process.platform === "darwin")("a name that is not UTF-8 is given as the cause", async () => {
  const shell = await openShell();
  writeFileSync(Buffer.concat([Buffer.from(shell.cwd), Buffer.from("/café.txt", "latin1")]), "text");
  for (const pattern of ["caf\ufffd.txt", "*.txt", "caf\ufffd/*"])
    await expect(attached(shell, pattern)).rejects.toThrow("path is not valid UTF-8");
  expect(() => readSystemFile("caf\ufffd.txt", shell.cwd, environmentOf(shell.env))).toThrow("path is not valid UTF-8");
});

test("an unquoted glob after -f is pointed out", async () => {
  const shell = await openShell();
  for (const name of ["a.txt", "b.txt", "c.txt"]) shell.write(`d/${name}`, name);
  const { status, stderr } = await shell.ask("-f", "d/a.txt", "d/b.txt", "d/c.txt", "compare");
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/only d\/a\.txt, and d\/b\.txt and 1 more .* -f 'd\/\*\.txt'/),
  ]);
  for (const words of [
    ["compare", "d/b.txt"],
    ["--", "d/b.txt"],
    ["d", "is a folder"],
  ])
    expect((await shell.ask("-f", "d/a.txt", ...words)).stderr, String(words)).toBe("");
});
