// These terminals need a display, so small programs stand in for theirs.
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { readScrollback } from "../../src/context/output.ts";
import { inPrivateDirectory, runner } from "../../src/context/terminals/programs.ts";
import { terminalOf } from "../../src/context/terminals/table.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { NEVER } from "../../src/system/waiting.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { isGone } from "../support/scene.ts";
import { scratch } from "../support/scratch.mjs";

const sh = (code) => `#!/bin/sh\n${code}\n`;

function install(name, code) {
  const directory = scratch({ [name]: code });
  chmodSync(`${directory}/${name}`, 0o755);
  return directory;
}

async function read({ host, program, code, variables = {} }, shell = {}) {
  const env = { PATH: install(program, code), ...variables };
  const described = { name: "zsh", tty: "/dev/ttys002", lineage: [21, 20], host, ...shell };
  return (await terminalOf(described).load()).read({
    shell: described,
    variables: env,
    signal: NEVER,
    run: runner(env, NEVER, 15_000),
  });
}

// It runs our script on two panes.
const OSASCRIPT = `#!${process.execPath}
const [, , , , , script, ...argv] = process.argv;
const panes = (field) => ["other", "ours"].map((text, n) => ({ tty: () => "/dev/ttys00" + (n + 1), [field]: () => text }));
const tabs = { "com.apple.Terminal": panes("history"), "com.googlecode.iterm2": [{ sessions: () => panes("contents") }] };
const Application = (id) => ({ windows: () => [{ tabs: () => null }, { tabs: () => tabs[id] }] });
console.log(new Function("Application", script + "; return run")(Application)(argv));`;

const KITTY = {
  host: "kitty",
  program: "kitty",
  variables: { KITTY_LISTEN_ON: "unix:/k" },
  code: sh(`case "$*" in
    "@ --to unix:/k ls") echo '[{"tabs":[{"windows":[{"id":1,"pid":10},{"id":2,"pid":20}]}]}]' ;;
    "@ --to unix:/k get-text --match id:2 --extent all") echo ours ;;
  esac`),
};

const EMULATORS = [
  KITTY,
  {
    host: "wezterm-gui",
    program: "wezterm",
    code: sh(`case "$*" in
      *"list --format json") echo '[{"pane_id":1,"tty_name":null},{"pane_id":2,"tty_name":"/dev/ttys002"}]' ;;
      *"get-text --pane-id 2 --start-line -"*) echo ours ;;
    esac`),
  },
  { host: "iTermServer-3.5.0", program: "osascript", code: OSASCRIPT },
  { host: "Terminal", program: "osascript", code: OSASCRIPT },
];

test.each(EMULATORS)("$host gives the pane of this shell, and no other", async (emulator) => {
  expect(await read(emulator)).toMatchObject({ text: "ours" });
  await expect(read(emulator, { tty: "/dev/ttys009", lineage: [99] })).rejects.toThrow(/^no .* has this shell$/);
});

test("a zellij that can dump any pane is asked for ours", async () => {
  const code = sh(`case "$*" in *--help) echo --pane-id ;; *"--full --pane-id terminal_4") echo ours ;; esac`);
  const variables = { ZELLIJ_PANE_ID: "4" };
  expect(await read({ host: "zellij", program: "zellij", code, variables })).toEqual({ text: "ours" });
});

test("a terminal that refuses says what to switch on", async () => {
  await expect(read({ ...KITTY, variables: {} })).rejects.toThrow("listen_on");
  await expect(read({ ...KITTY, code: sh("exit 1") })).rejects.toThrow("allow_remote_control");
  await expect(read({ ...KITTY, program: "other" })).rejects.toThrow("kitty is not on PATH");
  await expect(read({ host: "Terminal", program: "osascript", code: sh("exit 1") })).rejects.toThrow("Automation");
  expect(() => terminalOf({ host: "gnome-terminal-" })).toThrow("cc-shell setup");
});

test("a program that hangs is ended at the deadline, or on abort", async () => {
  const directory = install("hang", sh(`trap "" TERM; echo $$ >>"$PATH/pids"; exec /bin/sleep 600`));
  const stop = new AbortController();
  const aborted = runner({ PATH: directory }, stop.signal, 60_000)("hang", []);
  const pid = await waitUntil(
    () => existsSync(`${directory}/pids`) && Number(readFileSync(`${directory}/pids`, "utf8")),
  );
  stop.abort(new Error("stopped"));
  await expect(aborted).rejects.toThrow("stopped");
  await waitUntil(() => isGone(pid));
  await expect(runner({ PATH: directory }, NEVER, 50)("hang", [])).rejects.toThrow("did not answer in time");
});

test("a dump's directory is private, and goes even if reading fails", async () => {
  let used;
  const reading = inPrivateDirectory(async (directory) => {
    used = { directory, mode: statSync(directory).mode & 0o777 };
    throw new Error("failed");
  });
  await expect(reading).rejects.toThrow("failed");
  expect([used.mode, existsSync(used.directory)]).toEqual([0o700, false]);
});

test("readScrollback rejects only on abort", async () => {
  const wanted = { afterPrivate: false, shellPid: 0, columns: 80, env: environmentOf({}) };
  const scrollback = await readScrollback({ ...wanted, signal: NEVER });
  expect(await scrollback({ line: "ls", since: [] })).toEqual({ unavailable: "this shell has no terminal" });
  await expect(readScrollback({ ...wanted, signal: AbortSignal.abort(new Error("stopped")) })).rejects.toThrow(
    "stopped",
  );
});
