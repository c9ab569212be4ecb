// Makes docs/picture.svg: the screen of a real zsh in tmux, with the real claude and the scripted model of
// test/support/model/zlib.mjs. It needs the release that `npm test -- --real --set-up-only` installs.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execaSync } from "execa";
import { createSandbox, REPO, waitUntil } from "../test/support/sandbox.mjs";
import { screenToSvg } from "./picture/svg.mjs";

const COLUMNS = 88;
const ROWS = 60;
const PROMPT = "~/pack ❯";
const TARGET = join(REPO, "docs/picture.svg");

/** Each is typed, and then the last line is waited for. */
const STEPS = [
  { typed: "make", last: PROMPT },
  { typed: "git status -s; ls", last: PROMPT },
  { typed: "? why did make fail, and fix it", last: `${PROMPT} sudo apt install zlib1g-dev` },
  { typed: "", last: "[sudo] password:" },
  { typed: "open-sesame", last: PROMPT },
];

const env = { CC_SHELL_CONTEXT: "failed", CLAUDE_ALLOWED_TOOLS: "Bash(make)" };
const sandbox = await createSandbox({ claude: "2.1.358", shell: "zsh", env });
const project = sandbox.path("home/pack");
/**
 * @param {string} program
 * @param {string[]} args
 */
const run = (program, ...args) => execaSync(program, args, { cwd: project, env: sandbox.env, extendEnv: false }).stdout;
/** @param {string[]} args */
const tmux = (...args) => run(process.env.TEST_TMUX || "tmux", "-u", "-S", sandbox.path("tmux"), ...args);
/** @param {string[]} flags */
const screen = (...flags) => tmux("capture-pane", "-p", ...flags).replace(/^\n+|\s+$/g, "");
/** @param {string} text */
const lastLineIs = (text) => waitUntil(() => screen().split("\n").at(-1) === text);

try {
  mkdirSync(project);
  run(join(REPO, "test/support/zlib-scene.sh"));
  const picture = screenToSvg(await playScene(), COLUMNS);
  mkdirSync(dirname(TARGET), { recursive: true });
  writeFileSync(TARGET, picture);
  console.log(`wrote ${TARGET}`);
} finally {
  await sandbox.close();
}

async function playScene() {
  writeFileSync(
    sandbox.path("home/.zshrc"),
    `PS1='\n%F{blue}%~%f %F{%(?.green.red)}❯%f '\npath=(~/bin $path)\neval "$(cc-shell init zsh)"\n`,
  );
  writeFileSync(sandbox.path("tmux.conf"), "set -g status off\nset -g default-terminal screen-256color\n");
  tmux("-f", sandbox.path("tmux.conf"), "new-session", "-d", "-x", `${COLUMNS}`, "-y", `${ROWS}`, "zsh", "-d");
  try {
    await lastLineIs(PROMPT);
    for (const { typed, last } of STEPS) {
      const isAtPrompt = screen().endsWith(PROMPT);
      tmux("send-keys", "-l", typed);
      if (isAtPrompt) await lastLineIs(`${PROMPT} ${typed}`);
      tmux("send-keys", "Enter");
      await lastLineIs(last);
    }
    return screen("-e");
  } catch (cause) {
    throw new Error(`The scene stopped at:\n${screen()}`, { cause });
  } finally {
    tmux("kill-server");
  }
}
