import { expect, test } from "vitest";
import { holdsPrivateCommand } from "../../../src/ask/context/private-paste.ts";

test.each([
  "make\n cat key",
  "make\n\tcat key\nls",
  "sleep 1 &\n cat key",
  "make # all \\\n cat key",
  "for a in 1; do\n  make\ndone\n cat key",
  "for a (1) ls\n cat key",
])("%j holds a private command", (text) => expect(holdsPrivateCommand(text)).toBe(true));

test.each([
  "cd .\n./build \\\n  --flag",
  "cd .\nmake &&\n  ls |\n  wc",
  "cd .\nfor a in 1; do\n  make\ndone",
  "cd .\nswitch a\n  case b\n    make\nend",
  "cat <<EOF\n  text\nEOF\nls",
  "make\n  \nls",
])("%j holds none", (text) => expect(holdsPrivateCommand(text)).toBe(false));
