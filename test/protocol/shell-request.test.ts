import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDescription, parseShellRequest, UNREADABLE_REQUEST } from "../../src/protocol/shell-request.ts";
import { awkwardText, SEEDED } from "../support/arbitraries.mjs";

// As a snippet of version 1 writes it. Users keep such snippets in files, so this must go on being read.
const VERSION_1 =
  "version=1 op=ask name=ask cwd=/w pid=7 owner=7 interactive=1 stdin=terminal stdout=1 stderr=1 columns=40";
const request = (...fields) => Buffer.from([...VERSION_1.split(" "), "shell=zsh 5.9", ...fields, ""].join("\0"));

test("a version 1 request is read whole", () => {
  const fields = [
    "status=2",
    "line=gti st",
    "CLAUDE_MODEL=opus",
    "NO_COLOR=1",
    "word=a",
    "word=",
    "environment",
    "A=b=c",
  ];
  expect(parseShellRequest(request(...fields))).toMatchObject({
    op: "ask",
    args: ["a", ""],
    cwd: "/w",
    env: { variables: { A: "b=c" } },
    variables: { CLAUDE_MODEL: "opus" },
    lines: [{ status: 2, line: "gti st" }],
    display: { stdoutIsTerminal: true, columns: 40, color: false },
    editable: true,
  });
});

test("no word or value can pass for another field", () => {
  fc.assert(
    fc.property(fc.array(awkwardText), awkwardText, (words, value) => {
      const parsed = parseShellRequest(request(...words.map((word) => `word=${word}`), "environment", `V=${value}`));
      expect([parsed.args, parsed.env.variables, parsed.cwd]).toEqual([words, { V: value }, "/w"]);
    }),
    SEEDED,
  );
});

test("a secret reaches neither the environment nor the settings", () => {
  const { commandLine, ...rest } = parseShellRequest(request("running=ask", "secret=API_TOKEN=a=b", "environment"));
  expect(commandLine.secrets).toEqual([["API_TOKEN", "a=b"]]);
  expect(JSON.stringify(rest)).not.toContain("a=b");
});

test("a description is secrets and a prompt, or from an older snippet the prompt alone", () => {
  expect(parseDescription("secret=A=1\n2\0a=b> ")).toEqual({ prompt: "a=b> ", secrets: [["A", "1\n2"]] });
  expect(parseDescription("secret=a> ")).toEqual({ prompt: "secret=a> ", secrets: [] });
});

test("a snippet of an unknown version is not read", () => {
  expect(parseShellRequest(request("version=99", "environment"))).toBeUndefined();
  expect(UNREADABLE_REQUEST).toContain("cc-shell init");
});
