import { version } from "../../package.json";
import { mask } from "../context/mask.ts";
import { isHint, type Request } from "../protocol/request.ts";
import { expandPath } from "../settings/paths.ts";
import { messageOf } from "../system/failure.ts";
import { appendToLog, logTo } from "../system/log.ts";

/** Shorter texts are common words, and to take those out would leave nothing to read. */
const SHORTEST_CONCEALED = 6;
const QUESTIONS_KEPT = 5;

/** Follows CC_SHELL_LOG from one request to the next. */
export class RequestLog {
  private setting = "";
  private path = "";
  private complaint: string | undefined;
  private questions: string[] = [];

  /** Returns what the user should be told, which is each problem once. */
  open(request: Request, setting: string, route: string): string | undefined {
    const isNew = setting !== this.setting;
    // A relative path stays what it was, wherever the shell goes.
    if (isNew) this.path = expandPath(setting, request.cwd, request.env);
    this.setting = setting;
    const { path } = this;
    if (!isHint(request)) this.questions = [...this.questions, request.args.join("\0")].slice(-QUESTIONS_KEPT);
    const { questions } = this;
    logTo({ path, conceal: (text) => concealed(text, request.env.variables, questions) });
    try {
      if (isNew)
        appendToLog(path, `cc-shell ${version} on Node ${process.version}, ${process.platform} ${process.arch}`);
      if (!isHint(request)) appendToLog(path, `request: ${request.op} from ${request.shell ?? "a program"}${route}`);
      return undefined;
    } catch (error) {
      if (isHint(request) || this.complaint === messageOf(error)) return undefined;
      return (this.complaint = messageOf(error));
    }
  }
}

/** Each of `questions` is the words of a request, with NUL between them. */
export function concealed(text: string, variables: Record<string, string>, questions: string[]): string {
  const endings = (words: string[]): string[] => words.slice(0, 20).map((_, from) => words.slice(from).join(" "));
  // Options come before a question, so it is one of the endings of the words.
  const asked = questions.flatMap((question) => endings(question.split("\0")));
  const hidden = [
    ...asked.map((question): [string, string] => ["[question]", question]),
    ...Object.entries(variables).map(([name, value]): [string, string] => [`$${name}`, value]),
  ]
    .flatMap(([label, value]) => value.split("\n").map((line) => ({ label, line })))
    .flatMap(({ label, line }) => [line, JSON.stringify(line).slice(1, -1)].map((form) => ({ label, form })))
    .filter(({ form }) => form.trim().length >= SHORTEST_CONCEALED)
    .sort((a, b) => b.form.length - a.form.length);
  // claude quotes a line of our input that it cannot parse, with all that was attached to the question.
  const unquoted = text.replace(/\{"type":"(user|assistant|result|control_\w+)".*/g, "[message]");
  const plain = hidden.reduce((rest, { label, form }) => rest.split(form).join(label), unquoted);
  return mask(plain, { variables: Object.entries(variables) });
}
