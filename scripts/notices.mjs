// The licences of the packages in the bundle ask that their texts travel with every copy.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const HEADING = "cc-shell bundles code from the packages below, each under its own licence.";
const RULE = "=".repeat(80);
/** Up to the last node_modules of a path, since a package may hold its own copy of another. */
const PACKAGE_FOLDER = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying)\b/i;
/** The Apache licence asks for this file too. */
const NOTICE_FILE = /^notice\b/i;

/**
 * The text of the third-party notices file. Throws if a bundled package has no licence text.
 * @param {import("esbuild").Metafile[]} metafiles
 * @param {string} root The folder that esbuild worked in, where the metafiles' paths start.
 * @returns {string}
 */
export function thirdPartyNotices(metafiles, root) {
  const paths = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(paths.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const notices = new Set([...folders].map((folder) => noticeOf(resolve(root, folder))));
  return `${[HEADING, ...[...notices].sort()].join(`\n\n${RULE}\n`)}\n`;
}

/** @param {string} folder */
function noticeOf(folder) {
  /** @type {{ name: string, version: string }} */
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const licences = textsIn(folder, LICENCE_FILE);
  if (licences.length === 0) throw new Error(`${name} ${version} is bundled, but ${folder} holds no licence text`);
  return [`${name} ${version}`, ...licences, ...textsIn(folder, NOTICE_FILE)].join("\n\n");
}

/**
 * @param {string} folder
 * @param {RegExp} pattern
 */
function textsIn(folder, pattern) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim())
    .filter(Boolean);
}
