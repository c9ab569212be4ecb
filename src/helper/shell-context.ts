import { environmentOf } from "../protocol/environment.ts";
import type { Request } from "../protocol/request.ts";
import { publishedSettings } from "../runtime/directory.ts";

export type Context = Pick<Request, "cwd" | "env" | "variables" | "shell">;

/** What the shell's own question would be asked with, as far as the helper knows, for programs that join it. */
export class ShellContext {
  private readonly directory: string;
  private readonly atLoad: Context;
  private asked: Context | undefined;

  constructor(directory: string) {
    this.directory = directory;
    // The waiter set aside what would have changed this Node; claude is still to get it.
    const exported = Object.fromEntries(
      Object.entries(process.env)
        .filter(([name]) => name !== "MALLOC_MMAP_THRESHOLD_")
        .map(([name, value]) => [name.replace(/^__cc_aside_/, ""), value]),
    );
    this.atLoad = {
      cwd: exported.CC_SHELL_LOADED_IN ?? "/",
      env: environmentOf(exported, process.umask()),
      variables: exported,
      shell: exported.SHELL ?? "sh",
    };
  }

  note({ cwd, env, variables, shell }: Request): void {
    this.asked = { cwd, env, variables, shell };
  }

  /**
   * An interactive shell writes its settings and directory at each prompt where they changed. Its environment holds
   * keys and is not written down, so before its first question a child's stands in: that is newer than ours.
   */
  current(child?: Request): Context {
    const known = this.asked ?? { ...this.atLoad, env: child?.env ?? this.atLoad.env };
    const variables = publishedSettings(this.directory);
    return variables ? { ...known, variables, cwd: variables.PWD ?? known.cwd } : known;
  }
}
