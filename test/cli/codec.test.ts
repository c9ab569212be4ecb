import { expect, test } from "vitest";
import { jsonLines, lines } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const run = ({ sandbox }, args, input = "") => sandbox.run("cc-shell", args, { input });
const userLine = (text) => ({ type: "user", message: { role: "user", content: [{ type: "text", text }] } });

test("encode prints one user line for its words, or for stdin", async () => {
  const shell = await openShell();
  for (const [words, input, text] of [
    [["1.10", 'a "b"', "-n", "é"], "", '1.10 a "b" -n é'],
    [[], "two\nlines\n", "two\nlines"],
    [["--", "--help"], "", "--help"],
  ]) {
    const printed = jsonLines((await run(shell, ["encode", ...words], input)).stdout);
    expect(printed.map(({ type, message }) => ({ type, message }))).toEqual([userLine(text)]);
  }
});

test("encode refuses empty text, which claude would charge for", async () => {
  const shell = await openShell();
  expect(await run(shell, ["encode"])).toMatchObject({ status: 2, stdout: "" });
});

test("encode ends without a stack trace when its reader is gone", async () => {
  const shell = await openShell();
  const script = "{ until [ -e gone ]; do sleep 0.05; done; cc-shell encode hello; } | { exec <&-; touch gone; }";
  expect((await shell.sandbox.runScript(script, { load: false })).stderr).toBe("");
});

test("decode stops at a result, and leaves what follows to the next reader", async () => {
  const shell = await openShell();
  shell.write(
    "events",
    lines(
      "not JSON",
      '{"type":"result","result":"unasked","origin":{"kind":"task-notification"}}',
      '{"type":"result","result":"first é"}',
      '{"type":"result","result":"second"}',
      "rest",
    ),
  );
  const { stdout } = await shell.sandbox.runScript("cat events | { cc-shell decode; cc-shell decode; cat; }", {
    load: false,
  });
  expect(stdout).toBe(lines("first é", "second", "rest"));
});

test("decode exits 1 on an error, and when the input ends before a result", async () => {
  const shell = await openShell();
  const error = lines('{"type":"result","subtype":"success","is_error":true,"result":"API Error: 400"}');
  for (const [input, cause] of [
    [error, "API Error: 400"],
    ["", "before a result"],
  ])
    expect(await run(shell, ["decode"], input)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
});
