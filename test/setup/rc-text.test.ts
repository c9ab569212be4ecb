import fc from "fast-check";
import { expect, test } from "vitest";
import * as rc from "../../src/setup/rc-text.ts";

const LOAD = 'eval "$(cc-shell init zsh)"';
const RECORDER = ["CC_SHELL_RECORD=auto", "source /a/shell/recorder.zsh"];
const piece = fc.constantFrom("\n", "\r\n", "\r", "alias a=b", "#!/bin/zsh", "# x", " ", "\xff", "$&");

test("whatever a file holds, to add our lines and take them out leaves it as it was", () => {
  const file = fc.tuple(fc.constantFrom("", "\xef\xbb\xbf"), fc.array(piece)).map(([bom, rest]) => bom + rest.join(""));
  fc.assert(
    fc.property(fc.option(file, { nil: undefined }), fc.boolean(), fc.boolean(), (text, records, isFish) => {
      const loading = rc.withLoadLine(text, LOAD);
      const whole = records ? rc.withRecorderLines(loading, RECORDER, isFish) : loading;
      expect([rc.loadsUs(whole), rc.mentionsRecorder(whole)]).toEqual([true, records]);
      expect(rc.withoutOurLines(whole)).toBe(text);
    }),
    { numRuns: 2000 },
  );
});

test("what the user has written since stays, also after an editor has changed the line ends", () => {
  expect(rc.withoutOurLines(`${rc.withLoadLine("a", LOAD)}b\n`)).toBe("a\nb\n");
  expect(rc.withoutOurLines(`${rc.withLoadLine(undefined, LOAD)}b\n`)).toBe("b\n");
  expect(rc.withoutOurLines(rc.withLoadLine("a\n", LOAD).replaceAll("\n", "\r\n"))).toBe("a\r\n");
});

test("a block that the user has put around our line is not left empty", () => {
  expect(rc.withoutOurLines(`if a; then\n  ${rc.tagged(LOAD)}\nfi\n`)).toBe("if a; then\n  true\nfi\n");
});

test("the recorder's lines go to the top, but below a line that must be the first", () => {
  const firstLine = (text) => rc.withRecorderLines(text, RECORDER, false).split("\n")[0];
  expect([firstLine("a\n"), firstLine("#!/bin/zsh\na\n")]).toEqual([rc.tagged(RECORDER[0]), "#!/bin/zsh"]);
});

test.each([
  [LOAD, true],
  ["source ~/.cc-shell.bash", true],
  ["source ~/plugins/cc-shell/cc-shell.plugin.zsh", true],
  [`  # ${LOAD}`, false],
  ['alias ccs="cc-shell init zsh"', false],
  ["PATH=~/cc-shell/bin:$PATH", false],
])("%s loads us: %s", (line, loads) => {
  expect(rc.loadsUs(`a\n${line}\n`)).toBe(loads);
});
