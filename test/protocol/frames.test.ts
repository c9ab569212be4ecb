import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { closingFrames, frame } from "../../src/protocol/frames.ts";
import { awkwardText, SEEDED } from "../support/arbitraries.mjs";
import { createSandbox } from "../support/sandbox.mjs";

// Each shell's own reader, called as __cc_call calls it.
const RELAY = {
  bash: '__cc_relay 0 <frames; code=$?; printf %s "$REPLY" >reply; exit $code',
  zsh: "setopt no_multibyte; __cc_relay 0 <frames; code=$?; print -rn -- $REPLY >reply; exit $code",
};

test.each(["bash", "zsh"].flatMap((shell) => ["C", "C.UTF-8"].map((locale) => [shell, locale])))(
  "%s under LC_ALL=%s passes on any frames exactly",
  async (shell, locale) => {
    const sandbox = await createSandbox({ shell, env: { LC_ALL: locale } });
    onTestFinished(sandbox.close);
    const withNul = fc.tuple(awkwardText, fc.constantFrom("", "\0"), awkwardText).map((parts) => parts.join(""));
    const pieces = fc.sample(
      fc.oneof(fc.tuple(fc.constant("stdout"), withNul), fc.tuple(fc.constant("stderr"), awkwardText)),
      SEEDED,
    );
    pieces.push(["stdout", "é".repeat(100_000)], ["stderr", "\n"], ["stdout", "日本\n".repeat(100_000)]);
    const reply = `${fc.sample(awkwardText, SEEDED).join("")}${"é\n".repeat(100_000)}\n`;
    writeFileSync(
      sandbox.path("work/frames"),
      pieces.map(([kind, text]) => frame(kind, text)).join("") + closingFrames({ status: 7, reply }),
    );

    const textOf = (wanted) => pieces.flatMap(([kind, text]) => (kind === wanted ? text : [])).join("");
    expect(await sandbox.runScript(RELAY[shell])).toMatchObject({
      status: 7,
      stdout: textOf("stdout"),
      stderr: textOf("stderr"),
    });
    expect((await sandbox.run("cat", ["reply"])).stdout).toBe(reply);
  },
);

test("a frame's length is right even for half a surrogate pair", () => {
  expect(frame("stdout", "a\ud83d") + frame("stdout", "\ude00")).toBe("b 0\no 4\na\ufffdb 0\no 3\n\ufffd");
});
