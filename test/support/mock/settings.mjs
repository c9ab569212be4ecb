import { join } from "node:path";
import { jsonOrFile, lineage, readJson, userState } from "./files.mjs";
import { isOld } from "./release.mjs";
import { configDirectory } from "./transcript.mjs";

const PROJECT_FILES = { project: ".claude/settings.json", local: ".claude/settings.local.json" };

/** The settings files, then --settings, then the overlay that `apply_flag_settings` writes. */
export class Settings {
  #files = [];
  #overlay = {};
  #options;
  #given;
  #chosenEffort;

  constructor(options) {
    this.#options = options;
    this.#given = jsonOrFile(options.settings ?? "{}");
    this.#chosenEffort = options.effort;
    if (this.loads("user")) this.#files.push(fileSource("user", join(configDirectory, "settings.json")));
  }

  loads(source) {
    return (this.#options["setting-sources"] ?? "user,project,local").split(",").includes(source);
  }

  projectFiles(directory) {
    const files = Object.entries(PROJECT_FILES).filter(([source]) => this.loads(source));
    return files.map(([source, name]) => fileSource(source, join(directory, name)));
  }

  enterProject() {
    this.#files.push(...this.projectFiles(process.cwd()));
    this.#exportVariables();
  }

  apply(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) delete this.#overlay[key];
      else this.#overlay[key] = value;
    }
    if (changes.effortLevel) this.#chosenEffort = changes.effortLevel;
    if (changes.effortLevel === null && !isOld) this.#chosenEffort = "medium";
    this.#exportVariables();
  }

  get sources() {
    return this.#sourcesWith(this.#overlay);
  }

  get effective() {
    return this.sources.map(({ settings }) => settings).reduce(merge, {});
  }

  /** The old release reads its rules only as it starts. */
  get permissionRules() {
    const rules = this.#sourcesWith(isOld ? {} : this.#overlay).flatMap(({ source, settings }) =>
      ["allow", "ask", "deny"].flatMap((behavior) =>
        (settings.permissions?.[behavior] ?? []).map((rule) => ({ behavior, source, rule })),
      ),
    );
    const needsTrust = ({ behavior, source }) => !isOld && behavior === "allow" && source === "projectSettings";
    return rules.filter((rule) => !needsTrust(rule) || isTrusted());
  }

  get model() {
    const fallback = isOld ? undefined : process.env.ANTHROPIC_DEFAULT_MODEL;
    return this.#options.model ?? process.env.ANTHROPIC_MODEL ?? this.effective.model ?? fallback;
  }

  get effort() {
    const chosen = process.env.CLAUDE_CODE_EFFORT_LEVEL || this.#chosenEffort;
    return chosen ?? this.effective.effortLevel ?? (isOld ? null : "medium");
  }

  #sourcesWith(overlay) {
    const flags = { source: "flagSettings", settings: merge(this.#given, overlay) };
    return [...this.#files, flags].filter(({ settings }) => Object.keys(settings).length > 0);
  }

  // Nothing is ever unset, so a variable outlives the setting that named it.
  #exportVariables() {
    Object.assign(process.env, this.effective.env);
  }
}

const fileSource = (source, path) => ({ source: `${source}Settings`, settings: readJson(path) });
const isTrusted = () =>
  lineage(process.cwd()).some((directory) => userState().projects?.[directory]?.hasTrustDialogAccepted);
const isObject = (value) => value?.constructor === Object;

function merge(under, over) {
  if (Array.isArray(under) && Array.isArray(over)) return [...new Set([...under, ...over])];
  if (!isObject(under) || !isObject(over)) return over;
  const merged = Object.entries(over).map(([key, value]) => [key, merge(under[key], value)]);
  return { ...under, ...Object.fromEntries(merged) };
}
