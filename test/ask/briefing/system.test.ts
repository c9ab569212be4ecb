import { symlinkSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { describeSystemAt } from "../../../src/ask/briefing/system.ts";
import { writeProgram } from "../../support/scene.ts";
import { openShell } from "../../support/shell.ts";

const PLIST = "<key>ProductVersion</key>\n\t<string>15.1</string>";

// prettier-ignore
test.each([
  ["linux", { "etc/os-release": 'NAME="Debian"\nPRETTY_NAME="Debian GNU/Linux 12 (bookworm)"\n' }, "pacman apt sed", "Debian GNU/Linux 12 (bookworm), with apt and GNU tools"],
  ["linux", { "etc/os-release": "\uFEFFPRETTY_NAME='Fedora Linux 41'\r\n" }, "yum dnf brew sed", "Fedora Linux 41, with dnf, brew and GNU tools"],
  ["linux", { "usr/lib/os-release": "# A comment\nNAME=Alpine\n" }, "apk busybox>sed", "Alpine, with apk and BusyBox tools"],
  ["linux", {}, "", "Linux, with GNU tools"],
  ["darwin", { "System/Library/CoreServices/SystemVersion.plist": PLIST }, "apt brew sed", "macOS 15.1, with brew and BSD tools"],
  ["darwin", {}, "port gsed>sed", "macOS, with port and GNU tools"],
])("on %s with %j and %s", async (platform, files, programs, description) => {
  const shell = await openShell();
  for (const [path, text] of Object.entries(files)) shell.write(path, text);
  for (const [name, link] of programs.split(" ").filter(Boolean).map((one) => one.split(">"))) {
    const program = writeProgram(shell, `bin/${name}`, "exit 1");
    if (link) symlinkSync(program, `${shell.cwd}/bin/${link}`);
  }
  const real = process.platform;
  const play = (value) => void Object.defineProperty(process, "platform", { value });
  onTestFinished(() => play(real));
  play(platform);
  expect(describeSystemAt(shell.cwd, `${shell.cwd}/bin`)).toBe(description);
});
