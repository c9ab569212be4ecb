import { stripVTControlCharacters } from "node:util";
import type { Attachment } from "../../claude/message.ts";
import type { Call } from "../call/call.ts";
import { describeShell, guarded } from "./capture.ts";
import { accountsFor } from "./last-command.ts";

/** What the user has run with `!`, guarded as any other command's output is. */
export async function attachmentsOfRepl(call: Call): Promise<Attachment[]> {
  const shell = await describeShell(call);
  const captures = (call.request.repl?.ran ?? []).map(({ line, status, output }) =>
    guarded(call, shell, { line, status, directory: call.request.cwd }, () => ({
      text: stripVTControlCharacters(output),
    })),
  );
  const accounts = accountsFor(await Promise.all(captures));
  for (const { remark } of accounts) call.screen.remark(remark);
  return accounts.map(({ attachment }) => attachment);
}
