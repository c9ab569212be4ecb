import { programOf } from "../ask/call/route.ts";
import { findClaude, type Launch } from "../claude/launch.ts";
import { environmentOf } from "../protocol/environment.ts";
import { userSettings } from "../settings/claude-files.ts";
import { STANDARD_TOOLS } from "../settings/definitions.ts";
import { chooseModel } from "../settings/model.ts";
import { readSettings } from "../settings/settings.ts";

/** The claude that `ask` would start in a directory that is not trusted, so no project's hook can run. */
export async function untrustedLaunch(variables: Record<string, string | undefined>, cwd: string): Promise<Launch> {
  const env = environmentOf(variables);
  const settings = await readSettings(variables, env);
  return {
    engine: "warm",
    bin: findClaude({ bin: programOf(settings, { cwd, env }), cwd, env }),
    cwd,
    inode: 0,
    env,
    ...chooseModel(settings.model || undefined, userSettings(env), env),
    allowedTools: settings.allowed_tools ?? STANDARD_TOOLS,
    hasDefaultTools: settings.allowed_tools === undefined,
    loadsProject: false,
    extraArgs: settings.claude_args,
    side: false,
  };
}
