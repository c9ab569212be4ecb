import { expect, test } from "vitest";
import { script } from "../support/lifecycle.ts";
import { bashTool, gateIn, startCount } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

test(
  "cc-shell ask uses the shell's side worker, with its own environment and settings",
  { tags: ["real"] },
  async () => {
    const shell = await openShell({ env: { SHOW: bashTool('echo "${WHOSE-nobody}"') } });
    const { lines } = await script(
      shell,
      `ask -n --once first
    echo piped | WHOSE=own cc-shell ask --allow Bash "$SHOW"
    ask -n --once --allow Bash "$SHOW"
    ask /model opus; cc-shell ask -n %history; cc-shell ask -n %model`,
    );
    expect(lines.slice(1)).toEqual([
      'tool ran: "own"',
      'tool ran: "nobody"',
      '["%history"]',
      expect.stringContaining("sonnet"),
    ]);
    if (process.platform === "linux") expect(startCount(shell)).toBe(1);
  },
);

test("it runs in its own directory, and does not move the shell's for programs that join", async () => {
  const shell = await openShell({ env: { WHERE: bashTool("pwd") } });
  const { lines } = await script(
    shell,
    'ask -n --once first; mkdir there; (cd there; cc-shell ask -n "$WHERE"); cc-shell ask -n --join %history',
  );
  expect(lines.slice(1)).toEqual([`tool ran: "${shell.cwd}/there"`, '["%history"]']);
});

test("it wakes no helper, and passes over one that is stopped without asking twice", async () => {
  const shell = await openShell();
  const { lines } = await script(
    shell,
    `cc-shell ask -n one; [ -S "$CC_SHELL_SOCKET" ] || echo asleep
    ask -n two; kill -STOP $CC_PID; cc-shell ask -n three; kill -CONT $CC_PID; ask -n four`,
  );
  expect(lines).toEqual(["echo: one", "asleep", "echo: two", "echo: three", "echo: four"]);
  expect(shell.sandbox.apiRequests()).toHaveLength(4);
});

test("six at once do not wait for each other, and outlast cc_close and the shell", async () => {
  const shell = await openShell();
  const { path } = gateIn(shell);
  const { lines } = await script(
    shell,
    `ask -n --once first
    for n in 1 2 3 4 5 6; do cc-shell ask -n "%wait ${path}$n" & done
    for n in 1 2 3 4 5 6; do until [ -e ${path}$n.waiting ]; do sleep 0.02; done; done
    cc_close; echo closed
    (await_exit $$; for n in 1 2 3 4 5 6; do : >${path}$n; done) &`,
  );
  expect(lines).toEqual(["echo: first", "closed", ...Array(6).fill("released")]);
});

test.each(["ulimit -t 500;", "nice -n 3"])(
  "under `%s` it starts a claude of its own, which inherits that",
  async (prefix) => {
    const shell = await openShell({ env: { SHOW: bashTool("ulimit -t; ps -o nice= -p $$") } });
    const show = 'cc-shell ask -n --allow Bash "$SHOW"';
    const { lines } = await script(
      shell,
      `ask -n --once first; (${prefix} ${show}); (${prefix} sh -c 'ulimit -t; ps -o nice= -p $$')`,
    );
    expect(lines[1]).toBe(`tool ran: ${JSON.stringify(lines.slice(2).join("\n"))}`);
  },
);
