import { chmodSync, mkdirSync, truncateSync } from "node:fs";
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

test("an oversized text, an oversized image and a binary file are named, and nothing is sent", async () => {
  const shell = await openShell();
  truncateSync(shell.write("large.txt", "a"), 2 ** 30 + 1);
  truncateSync(shell.write("large.png", Buffer.from(PNG, "base64")), 32 * 2 ** 20 + 1);
  shell.write("archive.gz", gzipSync("text\n"));
  await expectRefused(shell, "large.txt", "1 GiB");
  await expectRefused(shell, "large.png", "32 MiB");
  await expectRefused(shell, "archive.gz", "binary");
});

test("a docx, an xlsx and a HEIC are named, each with a command that converts it", async () => {
  const shell = await openShell();
  const zip = (member) => Buffer.from(`PK\x03\x04\x14\0\0\0[Content_Types].xml\0\0PK\x03\x04\0\0${member}`, "latin1");
  shell.write("report", zip("word/document.xml"));
  shell.write("sums.XLSX", zip("docProps/app.xml"));
  shell.write("photo.jpg", Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic", "latin1"));
  shell.write("it's $(here).docx", zip("word/document.xml"));
  shell.write("other.zip", zip("notes.txt"));
  await expectRefused(
    shell,
    "report",
    "(docx), which claude cannot read; convert it with `pandoc -f docx -t markdown report`",
  );
  await expectRefused(shell, "sums.XLSX", "--convert-to csv sums.XLSX`");
  await expectRefused(shell, "photo.jpg", "HEIC");
  await expectRefused(shell, "it's $(here).docx", "markdown FILE`");
  shell.write("Mon résumé.docx", zip("word/document.xml"));
  await expectRefused(shell, "./Mon résumé.docx", "markdown './Mon résumé.docx'`");
  await expectRefused(shell, "other.zip", "binary");
  expect((await shell.ask("what", { stdin: zip("xl/workbook.xml") })).stderr).toMatch(/stdin is an Excel.*csv FILE/);
});

test("a notebook's plots go as images, from a file, a pipe or a diff", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const outputs = [
    { data: { "image/png": `${PNG}\n`, "text/plain": ["<Figure>"] } },
    { data: { "image/png": [`${PNG.slice(0, 40)}\n`, PNG.slice(40)] } },
    { data: { "text/html": [`<img src="data:image/png;base64,${PNG}">`] } },
  ];
  const notebook = JSON.stringify({ cells: [{ source: ["plot(x)"], outputs }], nbformat: 4 }, null, 1);
  shell.write("n.ipynb", notebook);
  for (const words of [
    ["-f", "n.ipynb", "why"],
    ["why", { stdin: notebook }],
  ]) {
    const answer = await shell.answer("--once", ...words);
    expect(answer).toMatch(/plot\(x\).*attached as plot 1.*<Figure>.*attached as plot 2.*left out/s);
    expect(answer).not.toContain(PNG.slice(0, 20));
    expect(mediaTypes(shell)).toEqual(["image/png", "image/png"]);
  }
  const kept = `+ "image/png": "thumbnails",\n+ url(data:image/png;base64,${PNG})\n`;
  const answer = await shell.answer("--once", "why", { stdin: `${kept}${`+ "image/png": "${PNG}",\n`.repeat(11)}` });
  expect(answer).toContain(kept);
  expect(answer).toMatch(/attached as plot 10\)",\n.*a plot, left out/);
  expect(await shell.answer("--once", "why", { stdin: `+++ b/n.ipynb\n${kept}` })).not.toContain(PNG);
});
