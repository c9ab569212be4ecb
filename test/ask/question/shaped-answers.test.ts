import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { lines, requestLog, say } from "../../support/scene.ts";
import { openShell } from "../../support/shell.ts";

const SCHEMA = '{"type":"object","properties":{"n":{"type":"number"}},"required":["n"]}';

test("-x prints the first fenced block alone, also with --stream, or else the whole answer", async () => {
  const shell = await openShell();
  const code = "if true; then\n  ls\nfi";
  const answer = say(["Try:", "", "```sh", code, "```", "", "or", "", "```", "other", "```"].join("\n"));
  expect(await shell.ask("-x", "--stream", answer)).toMatchObject({ stdout: lines(code), reply: code });
  expect(await shell.answer("--code", say("only `prose` here"))).toBe("only `prose` here");
});

test("--schema prints the JSON alone, twice over, and stays out of the conversation", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  for (const json of ['{"n":1}', '{"n":2}'])
    expect(await shell.ask("--schema", SCHEMA, "%json", json)).toMatchObject({ stdout: lines(json), stderr: "" });
  expect(await shell.ask("%history")).toMatchObject({ stdout: '["one","%history"]\n', stderr: "" });
});

test("--schema reads a file with a BOM and CRLF", async () => {
  const shell = await openShell();
  shell.write("schéma.json", `\ufeff${SCHEMA}\r\n`);
  expect(await shell.answer("--schema", "schéma.json", '%json {"n":1}')).toBe('{"n":1}');
});

test(
  "--schema fails, and prints nothing, when the answer is prose or JSON that does not fit",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    for (const question of ["just prose", '%json {"n":"text"}'])
      expect(await shell.ask("--schema", SCHEMA, question), question).toMatchObject({
        status: 1,
        stdout: "",
        stderr: expect.stringContaining("schema"),
      });
  },
);

test("--schema with --chat joins that chat, whose next answer is text again", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.answer("--chat", "c", "one")).toBe("echo: one");
  expect(await shell.answer("--chat", "c", "--schema", SCHEMA, '%json {"n":1}')).toBe('{"n":1}');
  expect(JSON.parse(await shell.answer("--chat", "c", "%history"))).toEqual(["one", '%json {"n":1}', "%history"]);
});

test("a schema that is not JSON, or is missing, is a usage error", async () => {
  const shell = await openShell();
  for (const [schema, cause] of [
    ["{nope", "not valid JSON"],
    ["none.json", "none.json"],
  ])
    expect(await shell.ask("--schema", schema, "question")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  expect(requestLog(shell)).toBe("");
});

test("--command prints the whole command without fence or prose, and never runs it", async () => {
  const shell = await openShell();
  for (const answer of ["touch made", "Here you go:\n\n```bash\ntouch made\n```\n\nThat makes it.", "`touch made`"])
    expect(await shell.answer("--command", say(answer))).toBe("touch made");
  for (const command of ["echo `date`", "Rscript plot.R `date +%F`"])
    expect(await shell.answer("--command", say(command))).toBe(command);
  expect(readdirSync(shell.cwd)).toEqual([]);
});
