import { readByScript } from "./automation.ts";
import type { Read } from "./terminal.ts";

const SCRIPT = `
  for (const window of Application("com.googlecode.iterm2").windows())
    for (const tab of window.tabs() || [])
      for (const session of tab.sessions()) if (session.tty() === tty) return session.contents();`;

export const read: Read = (access) => readByScript(access, "iTerm2", SCRIPT);
