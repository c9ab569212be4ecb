export const FIRST_EVER = "first ever";

/**
 * Plays a day, and yields each scene's name and time. The order matters: a scene pays for what the one before left.
 * @param {import("./home.mjs").Home} home
 * @returns {AsyncGenerator<[string, number]>}
 */
export async function* playDay({ openTab }) {
  const tab = await openTab();
  yield [FIRST_EVER, await tab.ask("ask", "what does this code do")];
  yield ["follow-up", await tab.ask("ask", "and where is it used")];
  await tab.run("cd ../b");
  yield ["after `cd`", await tab.ask("ask", "how do I build this")];
  await tab.run("export VIRTUAL_ENV=$PWD/venv");
  yield ["after `export`", await tab.ask("ask", "is pytest set up now")];
  yield ["`--allow`", await tab.ask("ask --allow Edit", "sort imports")];
  yield ["after `--allow`", await tab.ask("ask", "which lines changed")];
  yield ["Alt+E", await tab.propose("XY")];
  await tab.run("cd ../c");
  yield ["Alt+E after `cd`", await tab.propose("QZ")];
  yield ["`--lean`", await tab.ask("ask --lean", "give this a short name", "x")];
  yield ["`--once`", await tab.ask("ask --once", "what does a umask govern")];
  yield ["`--chat`", await tab.ask("ask --chat plans", "release on Friday")];
  yield ["after `--chat`", await tab.ask("ask", "where did we leave")];
  yield ["`cc-shell ask`", await tab.ask("cc-shell ask", "check this push")];

  const second = await openTab();
  yield ["new tab", await second.ask("ask", "what does this code do")];
  await second.exit();

  const third = await openTab();
  await third.run("cd ../d");
  yield ["new tab, piped", await third.ask("ask", "explain why", "failed")];
  await third.exit();
  await tab.exit();
}
