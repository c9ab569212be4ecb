import { chmodSync, mkdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { lines, requestLog } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

/** Of the images and documents in the last request. */
const mediaTypes = ({ sandbox }) => JSON.stringify(sandbox.apiRequests().at(-1)).match(/(?<="media_type":")[^"]*/g);

async function expectRefused(shell, path, cause) {
  shell.write("good.txt", "fine\n");
  const { status, stdout, stderr } = await shell.ask("-f", "good.txt", "-f", path, "question");
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(path);
  expect(stderr).toContain(cause);
  expect(requestLog(shell)).toBe("");
}

test(
  "-f attaches text files under their names, beside stdin, and their text stays data",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    shell.write("secret.txt", "hidden-content\n");
    shell.write("a.txt", "/clear\nsee @secret.txt\n");
    shell.write("b.txt", "second-file\n");
    expect(await shell.answer("-f", "a.txt", "--file", "b.txt", "compare", { stdin: "piped-text\n" })).toMatch(
      /a\.txt.*\/clear.*b\.txt.*second-file.*piped-text.*compare/s,
    );
    expect(requestLog(shell)).not.toContain("hidden-content");
  },
);

test("a quoted glob attaches each match once, and a name with brackets is itself", async () => {
  const shell = await openShell();
  const files = { "src/a.js": "first", "src/deep/b.js": "second", "src/c.txt": "unwanted", "[id].js": "bracketed" };
  for (const [path, text] of Object.entries(files)) shell.write(path, lines(text));
  const answer = await shell.answer("-f", "src/**/*.js", "-f", "src/a.js", "-f", "[id].js", "review");
  expect(answer.match(/^(first|second|unwanted|bracketed)$/gm)).toEqual(["first", "second", "bracketed"]);
});

test("a file with a BOM, CRLF and a non-ASCII name arrives as its text", async () => {
  const shell = await openShell();
  shell.write("résumé 日本.txt", "\ufeffgröße\r\n日本語\r\n");
  const { stdout, stderr } = await shell.ask("-f", "résumé 日本.txt", "read");
  expect(stderr).toBe("");
  expect(stdout).toContain("résumé 日本.txt");
  expect(stdout.replaceAll("\r", "")).toContain("\ngröße\n日本語\n");
});

test("stray bytes in a file are replaced, with a warning that names it", async () => {
  const shell = await openShell();
  shell.write("latin1.txt", Buffer.from("café noir\n", "latin1"));
  const { stdout, stderr } = await shell.ask("-f", "latin1.txt", "read");
  expect(stdout).toContain("caf\ufffd noir");
  expect(stderr).toContain("latin1.txt");
});

test("text that starts like a bitmap or a GIF is text", async () => {
  const shell = await openShell();
  shell.write("cars.txt", "BMW sales\n");
  shell.write("formats.txt", "GIF89a is a format\n");
  expect(await shell.answer("-f", "cars.txt", "-f", "formats.txt", "read")).toMatch(/BMW sales.*GIF89a is a format/s);
});

test("an image and a PDF are sent as such, whatever their names", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.write("picture.txt", Buffer.from(PNG, "base64"));
  shell.write("paper", "%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n");
  await shell.answer("-f", "picture.txt", "-f", "paper", "describe");
  expect(mediaTypes(shell)).toEqual(["image/png", "application/pdf"]);
  expect(requestLog(shell)).toContain(PNG);
});

test("an image on stdin is sent as an image", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("describe", { stdin: Buffer.from(PNG, "base64") });
  expect(mediaTypes(shell)).toEqual(["image/png"]);
  expect(requestLog(shell)).toContain(PNG);
});

test("a missing file, a glob with no match and a directory are named, and nothing is sent", async () => {
  const shell = await openShell();
  mkdirSync(`${shell.cwd}/folder`);
  await expectRefused(shell, "missing.txt", "no such file");
  await expectRefused(shell, "*.rs", "no file matches");
  await expectRefused(shell, "folder", "is a directory");
});

// Root reads everything.
test.skipIf(process.getuid() === 0)("an unreadable file is named, and nothing is sent", async () => {
  const shell = await openShell();
  chmodSync(shell.write("locked.txt", "text\n"), 0);
  await expectRefused(shell, "locked.txt", "permission denied");
});

test("an oversized file, a binary file and a UTF-16 file are named, and nothing is sent", async () => {
  const shell = await openShell();
  shell.write("large.txt", Buffer.alloc(32 * 2 ** 20 + 1, "a"));
  shell.write("archive.gz", gzipSync("text\n"));
  shell.write("wide.txt", Buffer.from("\ufeffhi", "utf16le"));
  await expectRefused(shell, "large.txt", "32 MiB");
  await expectRefused(shell, "archive.gz", "binary");
  await expectRefused(shell, "wide.txt", "UTF-16");
});
