import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { editText } from "../../src/client/repl-editor.ts";
import { scratch } from "../support/scratch.mjs";

/** Edits "draft" with this script for an editor. Nothing may stay in the temporary directory. */
function editWith(script: string, variables = {}) {
  const root = scratch({ editor: script });
  const TMPDIR = `${root}/it's $(exit 9)`;
  mkdirSync(TMPDIR);
  onTestFinished(() => expect(readdirSync(TMPDIR)).toEqual([]));
  const env = { PATH: "/usr/bin:/bin", TMPDIR, ROOT: root, EDITOR: `sh ${root}/editor --wait`, ...variables };
  return { root, edited: editText("draft", env) };
}

test("the editor gets its arguments and a private file, and may save a BOM and CRLF", async () => {
  const { root, edited } = editWith(
    String.raw`{ echo "$1"; cat "$2"; ls -l "$2"; } >"$ROOT/seen"; printf '\357\273\277one\r\ntwo\r\n' >"$2"`,
  );
  expect(await edited).toBe("one\ntwo");
  expect(readFileSync(`${root}/seen`, "utf8")).toMatch(/^--wait\ndraft\n-rw-------/);
});

test.each([
  ["exit 3", {}, /failed with status 3/],
  ["kill -KILL $$", {}, /was ended by SIGKILL/],
  ['rm "$2"', {}, /removed the file/],
  ["", { VISUAL: "no-such-editor 2>/dev/null" }, /no-such-editor .* was not found/],
])("an editor that runs %j with %j is reported", async (script, variables, message) => {
  await expect(editWith(script, variables).edited).rejects.toThrow(message);
});
