// npm runs this after installing a checkout's dependencies, before packing, and to install from a git URL.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

// For `npm install -g GIT_URL`, npm clones, and runs `npm install` in the clone with --global still on. That fetches
// no build tools, and puts a link to the clone, which is about to be deleted, where the package is to be unpacked.
if (!existsSync("node_modules/esbuild")) {
  const flags = [
    "--global=false",
    "--location=project",
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
  ];
  // npm hands --allow-scripts down from a global install, and refuses it in any other.
  const env = { ...process.env, npm_config_allow_scripts: undefined };
  execFileSync("npm", ["ci", ...flags], { env, stdio: ["ignore", 2, 2] });
}
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global_prefix) {
  const installed = join(process.env.npm_config_global_prefix, "lib/node_modules/cc-shell");
  if (existsSync(installed) && lstatSync(installed).isSymbolicLink() && realpathSync(installed) === realpathSync(".")) {
    unlinkSync(installed);
    mkdirSync(installed);
    // The link has also taken the place of the dependencies that npm had unpacked there by now.
    /** @type {Record<string, { dev?: true, peer?: true }>} */
    const locked = JSON.parse(readFileSync("package-lock.json", "utf8")).packages;
    for (const [path, { dev, peer }] of Object.entries(locked))
      if (path && !dev && !peer && existsSync(path)) cpSync(path, join(installed, path), { recursive: true });
  }
}

await import("./build.mjs");
