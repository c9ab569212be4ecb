import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { environmentOf } from "../protocol/environment.ts";
import { isHint, type Request } from "../protocol/request.ts";
import { FLAG_FILES, publishedSettings } from "../runtime/directory.ts";
import { SETTING_VARIABLES } from "../settings/definitions.ts";
import { usageError } from "../system/failure.ts";
import { PRIVATE_FILE } from "../system/files.ts";

export type Context = Pick<Request, "cwd" | "env" | "variables" | "shell">;

/** These choose the account, or what may run unasked. */
const WEIGHTY =
  /^(CLAUDE_(ALLOWED_TOOLS|BIN|CONFIG_DIR|CODE_OAUTH_TOKEN|CODE_USE_\w+)|ANTHROPIC_(API_KEY|AUTH_TOKEN|BASE_URL)|CC_SHELL_TRUST|AWS_PROFILE|HOME|XDG_CONFIG_HOME)$/;

/**
 * What the shell's own question would be asked with, as far as the helper knows, for programs that join it.
 *
 * A function cannot tell `NAME=value ask` from an export, so what a question brings may be for that question alone.
 * The shell's word at a prompt settles that, and so does the environment of a child of the shell.
 */
export class ShellContext {
  /** From the last prompt that the shell has reported, or else from our own start, which a question may have caused. */
  private standing: Context;
  private isReported = false;
  /** The last question, if it came after that. */
  private asked: Context | undefined;
  /** The settings that the shell has without exporting them, which an assignment before `ask` hides. */
  private readonly unexported: Context["variables"];
  private lastChild: Request["env"] | undefined;
  /** Undefined at first, since an earlier helper may have left the flag file. */
  private reportWanted: boolean | undefined;

  constructor(private readonly directory: string) {
    // The waiter set aside what would have changed this Node; claude is still to get it.
    const exported = Object.fromEntries(
      Object.entries(process.env)
        .filter(([name]) => name !== "MALLOC_MMAP_THRESHOLD_")
        .map(([name, value]) => [name.replace(/^__cc_aside_/, ""), value]),
    );
    this.standing = {
      cwd: exported.CC_SHELL_LOADED_IN ?? "/",
      env: environmentOf(exported, process.umask()),
      variables: exported,
      shell: exported.SHELL ?? "sh",
    };
    this.unexported = Object.fromEntries(SETTING_VARIABLES.map((name) => [name, exported[name]]));
  }

  /** Only an interactive shell writes its settings down. */
  get isInteractive(): boolean {
    return publishedSettings(this.directory) !== undefined;
  }

  note(request: Request): void {
    const { cwd, env, variables, shell, op, interactive } = request;
    for (const name of SETTING_VARIABLES) if (!(name in env.variables)) this.unexported[name] = variables[name];
    if (isHint(request) || op === "widget" || op === "open" || op === "ran") {
      this.standing = { cwd, env, variables, shell };
      this.isReported = true;
      this.asked = undefined;
    } else this.asked = { cwd, env, variables, shell };
    if (interactive) this.wantReport(this.asked !== undefined && this.mayDiffer(this.asked));
  }

  /**
   * An interactive shell writes its settings and directory at each prompt where they changed. Its environment holds
   * keys and is not written down, so before its first question a child's stands in: that is newer than ours.
   */
  current(child?: Request): Context {
    const { asked, standing, isReported } = this;
    this.lastChild = child?.env ?? this.lastChild;
    const before = isReported || !child ? standing : { ...standing, env: child.env };
    const known = asked && child ? this.lastingPartOf(asked, child.env.variables) : (asked ?? before);
    const variables = publishedSettings(this.directory);
    return variables ? { ...known, variables, cwd: variables.PWD ?? known.cwd } : known;
  }

  /** For a program on the socket, whose environment we do not get. It is refused rather than guessed for. */
  forProgram(): Context {
    const { asked, standing, lastChild } = this;
    const context = this.current();
    const isPublished = context.variables !== asked?.variables;
    const doubtful = Object.entries(asked?.env.variables ?? {}).find(
      ([name, value]) =>
        WEIGHTY.test(name) &&
        !(isPublished && SETTING_VARIABLES.includes(name)) &&
        value !== (lastChild && !this.isReported ? lastChild : standing.env).variables[name] &&
        value !== lastChild?.variables[name],
    )?.[0];
    if (!doubtful) return context;
    throw usageError(
      `the shell's last question may have had its ${doubtful} for itself alone, so nothing was sent. Run cc_open in that shell, or ask with cc-shell ask --join`,
    );
  }

  private mayDiffer({ env, variables }: Context): boolean {
    const { standing } = this;
    const settingDiffers = SETTING_VARIABLES.some((name) => variables[name] !== standing.variables[name]);
    return !this.isReported || settingDiffers || env.fingerprint !== standing.env.fingerprint;
  }

  /** A child has the shell's exports. Where it lacks one of the question's, or has the earlier value, it is right. */
  private lastingPartOf(asked: Context, childs: Record<string, string>): Context {
    const earlier = this.standing.env.variables;
    const exported: Context["variables"] = { ...asked.env.variables };
    const variables = { ...asked.variables };
    for (const [name, value] of Object.entries(asked.env.variables)) {
      const isNew = value !== earlier[name];
      const wasPassing = WEIGHTY.test(name)
        ? isNew || !this.isReported
        : isNew && [undefined, earlier[name]].includes(childs[name]);
      if (!wasPassing || childs[name] === value) continue;
      exported[name] = childs[name];
      const hidden = this.unexported[name] === value ? undefined : this.unexported[name];
      if (name in variables) variables[name] = childs[name] ?? hidden;
    }
    return { ...asked, env: { ...asked.env, ...environmentOf(exported, asked.env.umask) }, variables };
  }

  private wantReport(wanted: boolean): void {
    if (wanted === this.reportWanted) return;
    const path = join(this.directory, FLAG_FILES.report);
    try {
      if (wanted) writeFileSync(path, "", { mode: PRIVATE_FILE });
      else rmSync(path, { force: true });
      this.reportWanted = wanted;
    } catch {
      // The directory is gone or full, and the next question tries again.
    }
  }
}
