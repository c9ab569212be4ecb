import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { credentialNamedBy } from "../../../src/ask/context/credential-files.ts";
import { environmentOf } from "../../../src/protocol/environment.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "credential-files.")));
const home = join(root, "me");
const FILES = ".pgpass .bashrc .ssh/id_rsa .ssh/id_rsa.pub .ssh/config .aws/credentials .azure/tokens.json app/src/a.c";
for (const file of [...FILES.split(" "), ".ssh/my key"]) {
  mkdirSync(dirname(join(home, file)), { recursive: true });
  writeFileSync(join(home, file), "");
}
symlinkSync(join(home, ".pgpass"), join(home, "app/link"));
symlinkSync(join(home, ".ssh"), join(home, "app/keys"));
afterAll(() => rmSync(root, { recursive: true }));

function named(line, began = "app", ended = began) {
  const env = environmentOf({ HOME: home, PGPASSFILE: join(home, ".pgpass") });
  return credentialNamedBy({ line, status: 0, directory: join(home, began) }, { cwd: join(home, ended), env });
}

test.each([
  "cat ~/.pgpass",
  "cat ~me/.pgpass",
  `cat ${home}/.pgpass`,
  "cat ../.pgpass",
  "cat src/../..//.pgpass",
  'cat "$HOME/.pgpass"',
  'cat "${HOME}"/.pgpass',
  "cat $PWD/../.pgpass",
  "cat $PGPASSFILE",
  "cat $unexported/.pgpass",
  "cat ~/.pg''pa\\ss",
  "cat ~/.pg*",
  "cat ~/.p?pa[s]s",
  "cat ~/.{bashrc,pgpass}",
  "cat ~/**/.pgpass",
  "cat link",
  "cat<~/.pgpass",
  "while read a; do echo $a; done < ~/.pgpass",
  "echo $(<~/.pgpass)",
  "echo (cat ~/.pgpass)",
  "sh -c 'cat ~/.pgpass; true'",
  "dd if=~/.pgpass",
  "f=~/.pgpass; cat $f",
  "cat \\\n  ~/.pgpass",
  "(cd; cat .pgpass)",
  "(cd src && cd ../.. && cat .pgpass)",
  "(cd /); cat ../.pgpass",
])("%j names ~/.pgpass", (line) => expect(named(line)).toBe("~/.pgpass"));

test.each([
  ["cat .pgpass", "~/.pgpass", ""],
  ["z me; cat .pgpass", "~/.pgpass", "app", ""],
  ["cat ~/.*", "~/.azure"],
  ["cat *", "~/.ssh/id_rsa", ".ssh"],
  ["cat ~/.ssh/'my key'", "~/.ssh/my key"],
  ["cat keys/id_*", "~/.ssh/id_rsa"],
  ["pushd ~/.aws >/dev/null; head -3 cred*; popd", "~/.aws/credentials"],
  ["jq . ~/.azure/tokens.json", "~/.azure"],
  ["grep -rn key ~/.aws", "~/.aws/credentials"],
  ["grep -r key", "~/.aws/credentials", ".aws"],
  ["find ~/.aws -type f | xargs cat", "~/.aws/credentials"],
])("%j names %s", (line, file, ...directories) => expect(named(line, ...directories)).toBe(file));

test.each([
  ["make"],
  ["cat .pgpass"],
  ["cat ~/.bashrc ~/.{bashrc,zshrc} ~/.pgpass.example"],
  ["cat ~/.ssh/config ~/.ssh/*.pub"],
  ["ls -l ~ ~/.ssh"],
  ["cd ~/.aws"],
  ["cat * **/*", ""],
  ["grep -r key"],
  ["grep -r key app", ""],
  ["cd ~/app && grep -r key src", ""],
  ["cd && make && grep -r key app"],
  ["echo $HOME $other"],
])("%j names none", (line, ...directories) => expect(named(line, ...directories)).toBeUndefined());

test.each(["cd src; ", "*?", "{a,b}", "'", "../"])("a file is found after a long line of %j", (unit) => {
  expect(named(`${unit.repeat(40_000 / unit.length)}; cat ~/.pgpass`)).toBe("~/.pgpass");
});
