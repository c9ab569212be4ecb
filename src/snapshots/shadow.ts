import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { makePrivateDirectory, writeAtomically } from "../system/files.ts";
import type { Place } from "./changes.ts";
import { type GitRun, runGit } from "./git.ts";

/** These beat a work tree's own attributes, so that a file is stored byte for byte and no filter runs. */
export const NO_CONVERSION = "* -text -eol -filter -ident -working-tree-encoding\n";

/** A file of attributes in each shadow. */
export const ALL_BINARY = "info/all-binary";

const ISOLATED = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1" };

/**
 * A git directory of our own for one of the user's repositories, or for all files that are in none. git reads no
 * configuration of the repository through it, and writes nothing there.
 */
export class Shadow {
  readonly directory: string;

  constructor(
    snapshots: string,
    readonly place: Place,
    readonly env: Environment,
  ) {
    const name = place.isRepository ? createHash("sha256").update(place.root).digest("hex").slice(0, 16) : "plain";
    this.directory = join(snapshots, `${name}.git`);
  }

  path(name: string): string {
    return join(this.directory, name);
  }

  /** By hand, since `git init` would copy the hooks of a template. */
  async create(): Promise<void> {
    if (existsSync(this.path("HEAD"))) return;
    const named =
      this.place.isRepository && (await this.askRepository("rev-parse", "--show-object-format").catch(String));
    const format = named.toString().trim() === "sha256" ? "sha256" : "sha1";
    for (const folder of ["objects/pack", "refs"]) makePrivateDirectory(this.path(folder));
    const core = "[core]\nrepositoryformatversion = 1\ncompression = 1\nuntrackedCache = false\nsplitIndex = false\n";
    const user = "[user]\nname = cc-shell\nemail =\n";
    writeAtomically(this.path("config"), `${core}${user}[extensions]\nobjectformat = ${format}\n`);
    writeAtomically(this.path("info/attributes"), NO_CONVERSION);
    writeAtomically(this.path(ALL_BINARY), "* -diff\n");
    writeAtomically(this.path("HEAD"), "ref: refs/heads/none\n");
  }

  /** For a command that only reads, in the user's own repository. */
  askRepository(...args: string[]): Promise<Buffer> {
    return runGit(args, { cwd: this.place.root, env: this.env });
  }

  /** It works on the stored objects alone, unless `cwd` names a work tree. */
  git(args: string[], { cwd = this.directory, input, variables }: Partial<GitRun> = {}): Promise<Buffer> {
    const ours = { ...ISOLATED, GIT_DIR: this.directory, GIT_WORK_TREE: cwd, ...variables };
    return runGit(args, { cwd, env: this.env, input, variables: ours });
  }

  async store(content: Buffer): Promise<string> {
    return (await this.git(["hash-object", "-w", "--no-filters", "--stdin"], { input: content })).toString().trim();
  }

  /** An object that is missing has no entry. */
  async sizesOf(ids: string[]): Promise<Map<string, number>> {
    const listing = await this.git(["cat-file", "--batch-check", "--buffer"], { input: linesOf(ids) });
    const found = listing.toString().matchAll(/^(\w+) blob (\d+)$/gm);
    return new Map(Array.from(found, ([, id = "", size]) => [id, Number(size)]));
  }

  /** An object that is missing has no entry. */
  async contentsOf(ids: string[]): Promise<Map<string, Buffer>> {
    const output = await this.git(["cat-file", "--batch", "--buffer"], { input: linesOf(ids) });
    const contents = new Map<string, Buffer>();
    for (let at = 0; at < output.length;) {
      const start = output.indexOf("\n", at) + 1;
      const [id = "", , size] = output.toString("latin1", at, start - 1).split(" ");
      at = size === undefined ? start : start + Number(size) + 1;
      if (size !== undefined) contents.set(id, output.subarray(start, at - 1));
    }
    return contents;
  }

  /** Copies what is only borrowed from the user's repository, where a `git gc` could take it away. */
  async keep(ids: string[]): Promise<void> {
    const borrowed = ids.filter((id) => !existsSync(this.path(`objects/${id.slice(0, 2)}/${id.slice(2)}`)));
    if (borrowed.length > 0)
      await this.git(["pack-objects", "-q", "--window=0", "objects/pack/kept"], { input: linesOf(borrowed) });
  }
}

function linesOf(ids: string[]): string {
  return [...new Set(ids)].map((id) => `${id}\n`).join("");
}
