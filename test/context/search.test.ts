import fc from "fast-check";
import { expect, test } from "vitest";
import { findOutput } from "../../src/context/search/find.ts";

const P = "me@box:~/app$ ";
const ASK = `${P}? why`;
const STARSHIP = "\n\x01\x1b[1;36m\x02app\x01\x1b[0m\x02 on main\n\x1b[31m❯\x1b[0m ";
const right = (left, text) => left.padEnd(59 - text.length) + text;

const find = (rows, { wrapped = false, ...sought } = {}) =>
  findOutput(
    { text: `${rows.join("\n")}\n\n\n`, wrapped },
    { line: "make", since: ["? why"], prompt: P, afterPrivate: false, columns: 60, ...sought },
  );

// prettier-ignore
const FOUND: [string, string[], string, object?][] = [
  ["plain output", [`${P}ls`, "a", `${P}make`, "one", "", "  two  ", ASK], "one\n\n  two"],
  ["no output", [`${P}make`, "old", `${P}make`, ASK], ""],
  ["the second of two runs", [`${P}make`, "old", `${P}make`, "new", ASK], "new"],
  ["output that names the command", [`${P}make`, "make: *** no rule to make", "make", "run: make", ASK], "make: *** no rule to make\nmake\nrun: make"],
  ["a script that echoes the command", [`${P}make`, "a", "$ make", "+ make", "> make", "b", ASK], "a\n$ make\n+ make\n> make\nb"],
  ["a short command", [`${P}ls`, "tools", "ls", "my ls", ASK], "tools\nls\nmy ls", { line: "ls" }],
  ["a command that skips an alias", [`${P}\\ls`, "a", ASK], "a", { line: "\\ls" }],
  ["percentages, under a prompt that ends in one", ["box% make", "50% done", "100%", "box% ? why"], "50% done\n100%", { prompt: "box% ", mark: "%" }],
  ["an answer that quotes the command", [`${P}make`, "out", ASK, "$ make", `${P}make`, "quoted", `${P}ask /last`], "out", { since: ["? why", "ask /last"] }],
  ["the same question twice", [`${P}make`, "out", ASK, "answer", ASK], "out", { since: ["? why", "? why"] }],
  ["a question of several lines", [`${P}make`, "out", `${P}? why↵not`], "out", { since: ["? why\nnot"] }],
  ["a notice below the question", [`${P}make`, "out", ASK, "thinking"], "out"],
  ["a question that began with a space", [`${P}make`, "out", `${P} ask -l`], "out", { since: [" ask -l"] }],
  ["bare Enters and lines given up", [`${P}make`, "out", P, `${P}git pu^C`, `${P} half`, `${P}echo "a`, "dquote> b", ASK], "out"],
  ["the same line given up in bash", [`${P}make`, "out", `${P}make^C`, ASK], "out"],
  ["a list of completions", [`${P}make`, "out", `${P}ask /`, "/fix /why", `${P}ask /why`], "out", { since: ["ask /why"] }],
  ["a line recalled with !!", [`${P}make`, "denied", `${P}sudo !!`, "sudo make", "out", ASK], "out", { line: "sudo make" }],
  ["the same line recalled", [`${P}make`, "old", `${P}!!`, "make", "new", ASK], "new"],
  ["several lines in bash", [`${P}for a in 1`, "> do echo $a", "> done", "1", ASK], "1", { line: "for a in 1; do echo $a; done" }],
  ["several lines in zsh", [`${P}cat <<E`, "heredoc> a", "heredoc> ", "heredoc> E", "a", ASK], "a", { line: "cat <<E\na\n\nE" }],
  ["starship's continuation prompt", [`${P}make \\`, "∙ all", "out", ASK], "out", { line: "make \\\nall" }],
  ["a message of our key in bash", [`${P}make`, "out", `${P}words`, "ask: claude proposed no command: which?", ASK], "out"],
  ["a last sign that is no mark", [`${P}make`, "not found: #", ASK], "not found: #", { mark: "#" }],
  ["a continued line", [`${P}make \\`, "> all", "out", ASK], "out", { line: "make all" }],
  ["right prompts", [right(`${P}make`, "12:00"), "out", right(P, "12:01"), right(ASK, "2 ↵ 12:02")], "out"],
  ["a right prompt one space away", [right(`${P}make ${"a".repeat(34)}`, "12:00"), "out", ASK], "out", { line: `make ${"a".repeat(34)}` }],
  ["a right prompt that touches the line", [`${P}make ${"a".repeat(36)}12:00`, "out", ASK], "out", { line: `make ${"a".repeat(36)}` }],
  ["a right prompt beside the question", [`${P}make`, "out", `${P}? ${"a".repeat(38)} 12:00`], "out", { since: [`? ${"a".repeat(38)}`] }],
  ["a longer line that fills its row, given up", [`${P}make`, "out", `${P}make ${"a".repeat(39)}^C`, ASK], "out"],
  ["a paste with a continued line", [`${P}cd .`, "./build \\", "  --flag", "out", ASK], "out", { line: "cd .\n./build \\\n  --flag" }],
  ["a paste with a loop", [`${P}cd .`, "for a in 1; do", "  make", "done", "out", ASK], "out", { line: "cd .\nfor a in 1; do\n  make\ndone" }],
  ["completions for a line that was erased", [`${P}make`, "out", `${P}git ch`, "checkout  cherry", "cherry-pick", ASK], "out"],
  ["another directory", ["me@box:/$ cd app; make", "out", ASK], "out", { line: "cd app; make" }],
  ["another status and time", ["9:59 [0]> make", "out", "10:00 [127]>", "10:01 [127]> ? why"], "out", { prompt: "10:02 [0]> " }],
  ["a prompt whose sign comes first", ["➜  app git:(main) make", "out", "➜  app git:(main) ✗ ? why"], "out", { prompt: "➜  app git:(main) ✗ " }],
  ["a prompt with no space", ["box>cmake", "box>make", "cmake", "box>? why"], "cmake", { prompt: "box>" }],
  ["a prompt that sets the title", [`${P}make`, "out", ASK], "out", { prompt: `\x1b]0;me@box: ~/app\x07${P}` }],
  ["a prompt of several rows", ["", "app on main", "❯ make", "out", "", "app on main [!] took 3s", "❯", "", "app on main", "❯ ? why"], "out", { prompt: STARSHIP }],
  ["another sign for another status", ["✗ make", "old", "❯ make", "new", "✗ ? why"], "new", { prompt: "✗ " }],
  ["a transient prompt", ["❯ make", "error in app", "❯ ? why"], "error in app", { prompt: "app on main\n╰─❯ " }],
  ["zsh's mark", [`${P}make`, "42%".padEnd(60), ASK], "42", { mark: "%" }],
  ["zsh's mark, joined to the prompt", [`${P}make`, "out%".padEnd(60) + ASK], "out", { mark: "%" }],
  ["zsh's mark, with no padding", [`${P}make`, "out%", ASK], "out", { mark: "%" }],
  ["a prompt right after the output", [`${P}make`, `out${ASK}`], "out"],
  ["a bare Enter right after the output", [`${P}make`, `out${P}`, ASK], "out"],
  ["an upper row right after the output", ["~/app", "$ make", "out~/app", "$ ? why"], "out", { prompt: "~/app\n$ " }],
  ["a command right after other output", [`${P}cat x`, `other${P}make`, "out", ASK], "out"],
  ["rows that are still wrapped", [`${P}echo ${"a".repeat(41)}`, "aaaa", "b".repeat(60), "bb", "c".repeat(60), ASK], `${"b".repeat(62)}\n${"c".repeat(60)}`, { line: `echo ${"a".repeat(45)}`, wrapped: true }],
  ["wide characters that are wrapped", [`${P}make`, "日".repeat(30), "本", ASK], `${"日".repeat(30)}本`, { wrapped: true }],
  ["a key in zsh", [`${P}make`, "out", P], "out", { since: [""] }],
  ["a key in bash", ["", "app on main", "❯ make", "out", "", "app on main took 2s"], "out", { since: [""], prompt: STARSHIP }],
  ["an earlier key in zsh", [`${P}make`, "out", P, "answer", ASK], "out", { since: ["", "? why"] }],
  ["the line that is running", [`${P}make || ask /why`, "old", `${P}make || ask /why`, "new"], "new", { line: "make || ask /why", running: true }],
  ["no PS1", [`${P}make`, "$ make", "out", P, ASK], "$ make\nout", { prompt: undefined }],
  ["no PS1, and no final newline", [`${P}make`, `out${ASK}`], "out", { prompt: undefined }],
  ["no PS1, and several rows", ["", "app on main", "❯ make", "out", "", "app on main took 3s", "❯ ? why"], "out", { prompt: undefined }],
  ["an old snippet", [`${P}make`, "out", `${P}ask why`, "answer", `${P}ask /fix`], "out", { prompt: undefined, since: [] }],
];

test.each(FOUND.map(([name, rows, text, sought]) => ({ name, rows, text, sought })))(
  "the output is found with $name, after a private command too",
  ({ rows, text, sought }) => {
    expect(find(rows, sought)).toEqual({ text });
    expect(find([`${P} cat key`, "hidden", ...rows], { ...sought, afterPrivate: true })).toEqual({ text });
  },
);

// prettier-ignore
const REFUSED: [string, string[], object?][] = [
  ["another pane", [`${P}make`, "out", `${P}ls`, "a", P]],
  ["a question far from the bottom", [`${P}make`, "out", ASK, ...Array(20).fill("more")]],
  ["an empty terminal", []],
  ["a cleared terminal", [ASK]],
  ["an earlier question that has scrolled away", ["answer", `${P}ask /last`], { since: ["? why", "ask /last"] }],
  ["only other commands", [`${P}ls`, "a", ASK]],
  ["only an earlier run", [`${P}make`, "old", `${P}ls`, "a", "new", ASK]],
  ["only a private run", [`${P} make`, "hidden", ASK]],
  ["only a private recall", [`${P} !!`, "make", "hidden", ASK]],
  ["a private command in between", [`${P}make`, "out", `${P} cat key`, "hidden", ASK]],
  ["a private command under a bare prompt", ["$ make", "out", "$  cat key", "hidden", "$ ? why"], { prompt: "$ " }],
  ["a private command under another prompt", [`${P}make`, "out", "/tmp$  cat key", "hidden", ASK], { afterPrivate: true }],
  ["a private command right after output", ["$ make", "out$  cat key", "hidden", "$ ? why"], { prompt: "$ ", afterPrivate: true }],
  ["only a longer command", [`${P}make all`, "other", ASK]],
  ...["[1]+  Done      cat key", "[2]   Exit 1    cat key", "[1]  + done     cat key", "[1]    42 killed  cat key", "fish: Job 1, 'cat key &' has ended"].map(
    (notice): [string, string[], object] => [`a job that ended as ${notice}`, [`${P}make`, "hidden", P, notice, ASK], { afterPrivate: true }],
  ),
  ["last lines that may be private", ["hidden", ASK], { afterPrivate: true }],
  ["an echo that may be private", ["$ make", "hidden", ASK], { afterPrivate: true }],
];

test.each(REFUSED.map(([name, rows, sought]) => ({ name, rows, sought })))(
  "nothing is given from $name",
  ({ rows, sought }) => expect(find(rows, sought)).toEqual({ unavailable: expect.any(String) }),
);

test("the last lines are given when the start has scrolled away", () => {
  expect(find(["98", "99", P, ASK])).toEqual({ text: "98\n99", partial: true });
});

test("under a bare prompt, commands that a script echoes are output, unless one may be private", () => {
  const rows = ["$ ./ci", "$ make", "out", "$ ? why"];
  expect(find(rows, { line: "./ci", prompt: "$ " })).toEqual({ text: "$ make\nout" });
  expect(find(rows, { line: "./ci", prompt: "$ ", afterPrivate: true })).toHaveProperty("unavailable");
});

const PROMPTS = [
  () => "$ ",
  (n) => `[${n}]> `,
  (n) => `me@box:~/${"abc"[n]}$ `,
  (n) => `${["~", "/tmp", "(env) src"][n]} % `,
  (n) => `\napp took ${n}s\n${"❯✗❯"[n]} `,
  (n) => `➜  ${["app", "src git:(main)", "src git:(main) ✗"][n]} `,
];

test("nothing private is given, whatever the prompt and whichever rows were cleared", () => {
  const command = fc.record({
    line: fc.constantFrom("make", "ls", " make", " cat hidden"),
    state: fc.nat(2),
    output: fc.array(fc.constantFrom("text", "make", "$ make", ""), { maxLength: 3 }),
  });
  const scene = fc.tuple(fc.constantFrom(...PROMPTS), fc.array(command), command, fc.nat(2), fc.nat(30), fc.boolean());
  fc.assert(
    fc.property(scene, ([prompt, earlier, last, state, cleared, withPrompt]) => {
      const draw = ({ line, state, output }) =>
        [prompt(state) + line, ...output.flatMap((row) => (line[0] === " " ? [row, "hidden"] : [row]))].join("\n");
      const above = earlier.map(draw).join("\n").split("\n");
      const own = draw({ ...last, line: "make" }).split("\n");
      // The command may have cleared the screen, its own line with it.
      const kept = cleared % 2 ? [...above, ...own] : [...above.slice(0, cleared / 2), "text"];
      const sought = { prompt: withPrompt ? prompt(state) : undefined, afterPrivate: true };
      const reading = find([...kept, `${prompt(state)}? why`], sought);
      // With its line gone, an exact copy of the prompt and line in private output cannot be told from it.
      fc.pre(cleared % 2 === 1 || !prompt(0).endsWith("$ ") || prompt(0).length > 2);
      expect(JSON.stringify(reading)).not.toContain("hidden");
    }),
    { numRuns: process.env.TEST_FULL ? 20_000 : 1000 },
  );
});

test.each([
  ["many rows", Array.from({ length: 20_000 }, (_, n) => `make[1]: cc -c module_${n}.c -o $ module.o and more words`)],
  ["one long row", ["m $ ".repeat(250_000)]],
])("searching %s takes linear time", (_, output) => {
  const began = performance.now();
  const reading = find([`${P}make`, ...output, ASK], { afterPrivate: true });
  expect(performance.now() - began).toBeLessThan(5000);
  expect(reading).toEqual({ text: output.join("\n").trimEnd() });
});

test("in the middle of a turn, the question may be far above the bottom", () => {
  const rows = [`${P}make`, "out", ASK, ...Array(40).fill("words of claude's")];
  expect(find(rows, { midTurn: true })).toEqual({ text: "out" });
  expect(find(rows)).toHaveProperty("unavailable");
});

test("an earlier command is found above later ones, and above a private one, but not from inside that", () => {
  const session = [`${P} ssh there`, "far# make", "hidden", "far# ls", "hidden"];
  const rows = [`${P}make`, "first", `${P}make`, "second", `${P}ls`, "a", ...session, P, `${P}pwd`, "/", ASK];
  const sought = { afterPrivate: true, since: ["ls", " ", "pwd", "? why"] };
  expect(find(rows, sought)).toEqual({ text: "second" });
  expect(find(rows, { ...sought, since: ["make", ...sought.since] })).toEqual({ text: "first" });
  expect(find(rows, { ...sought, line: "ls", since: sought.since.slice(1) })).toEqual({ text: "a" });
  const alike = rows.map((row) => row.replace("far# ", P));
  expect(find(alike, sought)).toHaveProperty("unavailable");
});

test("any earlier command gets its own output or none, whatever private lines came after it", () => {
  const command = fc.record({
    line: fc.constantFrom("make", "ls", " make", " ssh there", "     cat hidden", "kept out of the history"),
    state: fc.nat(2),
    rows: fc.array(fc.constantFrom("text", "make", "$ make", "far$ ls", "me@far:~$ make", ""), { maxLength: 3 }),
  });
  const isPrivate = (line) => !["make", "ls"].includes(line);
  const scene = fc.tuple(
    fc.constantFrom(...PROMPTS),
    fc.array(command, { minLength: 1, maxLength: 6 }),
    fc.nat(),
    fc.boolean(),
  );
  fc.assert(
    fc.property(scene, ([prompt, commands, chosen, withPrompt]) => {
      const at = chosen % commands.length;
      fc.pre(!isPrivate(commands[at].line));
      const rows = commands.flatMap(({ line, state, rows }, index) => [
        prompt(state) + line,
        ...(isPrivate(line) ? rows.flatMap((row) => [row, "hidden"]) : [`output ${index}`]),
      ]);
      const since = [...commands.slice(at + 1).map(({ line }) => (isPrivate(line) ? " " : line)), "? why"];
      const sought = { line: commands[at].line, since, prompt: withPrompt ? prompt(0) : undefined, afterPrivate: true };
      const { text = `output ${at}` } = find([...rows, `${prompt(0)}? why`], sought);
      expect(text).not.toContain("hidden");
      expect(text.match(/output \d/g)).toEqual([`output ${at}`]);
    }),
    { numRuns: process.env.TEST_FULL ? 20_000 : 2000 },
  );
});

test("the upper row of a prompt that has changed since is no output, unless prompts are folded", () => {
  const sought = { line: "cd sub", since: ["cd ..", "? why"], prompt: "proj\n❯ " };
  expect(find(["proj", "❯ cd sub", "proj/sub", "❯ cd ..", "proj", "❯ ? why"], sought)).toEqual({ text: "" });
  expect(find(["❯ cd sub", "printed", "❯ cd ..", "❯ ? why"], sought)).toEqual({ text: "printed" });
});
