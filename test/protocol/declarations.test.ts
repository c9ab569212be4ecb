import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDeclarations } from "../../src/protocol/declarations.ts";
import { awkwardText, SEEDED } from "../support/arbitraries.mjs";

test.each(["C", "C.UTF-8"])("any exported value is read back from declare -px under LC_ALL=%s", (locale) => {
  const env = Object.fromEntries(fc.sample(awkwardText, SEEDED).map((value, index) => [`V${index}`, value]));
  const output = execFileSync("bash", ["--norc", "-c", "declare -px"], {
    env: { ...env, PATH: process.env.PATH, LC_ALL: locale },
  });
  expect(parseDeclarations(output)).toMatchObject(env);
});

test("a value that spans lines, as bash 4.4 prints it, cannot pass for another variable", () => {
  const output = 'declare -x A="one\ndeclare -x B=\\"two\\"\n"\ndeclare -rx C="3"\n';
  expect(parseDeclarations(Buffer.from(output))).toEqual({ A: 'one\ndeclare -x B="two"\n', C: "3" });
});

test("arrays and names without a value are not in the environment", () => {
  const output = 'declare -ax A=([0]="x\ny")\ndeclare -x B\ndeclare -x C=""\n';
  expect(parseDeclarations(Buffer.from(output))).toEqual({ C: "" });
});

test("bash 3.2 puts a backslash before a newline, which is no part of the value", () => {
  expect(parseDeclarations(Buffer.from('declare -x A="one\\\ntwo\\\\\\\nthree"\n'))).toEqual({
    A: "one\ntwo\\\nthree",
  });
});
