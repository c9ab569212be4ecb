import { readByScript } from "./automation.ts";
import type { Read } from "./terminal.ts";

// A window that is not a terminal, such as the settings, may throw when asked for its tabs.
const SCRIPT = `
  for (const window of Application("com.apple.Terminal").windows()) {
    let tabs = [];
    try { tabs = window.tabs() || []; } catch (error) {}
    for (const tab of tabs) if (tab.tty() === tty) return tab.history();
  }`;

export const read: Read = (access) => readByScript(access, "Terminal.app", SCRIPT);
