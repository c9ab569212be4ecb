import { parseJson } from "../system/lines.ts";
import { isQuestion, textOf } from "./dialogue.ts";
import { entry } from "./entries.ts";
import { withoutAttachments } from "./message.ts";

/** What a list or a search needs of a transcript. */
export interface Digest {
  /** The name that it was given in claude, or else the first question. */
  title: string;
  questions: number;
  answered: boolean;
  directories: string[];
  /** Questions, each after "> ", and answers. What was attached is left out. */
  said: string[];
}

const LONGEST_TITLE = 240;

/** Most of a transcript is prompts and the output of tools, so only the lines that may hold speech are parsed. */
export function digestOf(parts: Buffer[]): Digest {
  const digest: Digest = { title: "", questions: 0, answered: false, directories: [], said: [] };
  const seen = new Set<string>();
  let name: string | undefined;
  for (const bytes of parts) {
    for (const line of linesIn(bytes)) {
      const head = line.toString("latin1", 0, 1000);
      if (head.startsWith('{"type":"custom-title"')) name = titleIn(line) ?? name;
      if (!head.includes('"message":') || /"tool_(result|use_id)"/.test(head)) continue;
      const found = entry.safeParse(parseJson(line.toString())).data;
      if (!found || found.isSidechain || seen.has(found.uuid)) continue;
      seen.add(found.uuid);
      if (found.cwd && !digest.directories.includes(found.cwd)) digest.directories.push(found.cwd);
      const text = textOf(found);
      if (found.type === "assistant") {
        digest.answered ||= found.message?.model !== "<synthetic>";
        if (text) digest.said.push(text);
      } else if (isQuestion(text)) {
        const question = withoutAttachments(text);
        digest.title ||= question.slice(0, LONGEST_TITLE);
        digest.questions++;
        digest.said.push(
          `> ${/^<(stdin|file|terminal)\b/.test(question) ? question.slice(0, LONGEST_TITLE) : question}`,
        );
      }
    }
  }
  return { ...digest, title: name ?? digest.title };
}

function* linesIn(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(0x0a, start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
    start = end;
  }
}

function titleIn(line: Buffer): string | undefined {
  const { customTitle } = (parseJson(line.toString()) ?? {}) as { customTitle?: unknown };
  return typeof customTitle === "string" && customTitle ? customTitle : undefined;
}
