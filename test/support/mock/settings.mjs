import { join } from "node:path";
import { jsonOrFile, lineage, readJson, userState } from "./files.mjs";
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
    this.read(options["await-claim"] ? undefined : process.cwd());
  }

  loads(source) {
    return (this.#options["setting-sources"] ?? "user,project,local").split(",").includes(source);
  }

  projectFiles(directory) {
    const files = Object.entries(PROJECT_FILES).filter(([source]) => this.loads(source));
    return files.map(([source, name]) => fileSource(source, join(directory, name)));
  }

  read(directory) {
    const user = this.loads("user") ? [fileSource("user", join(configDirectory, "settings.json"))] : [];
    this.#files = [...user, ...(directory ? this.projectFiles(directory) : [])];
    this.#exportVariables();
  }

  apply(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) delete this.#overlay[key];
      else this.#overlay[key] = value;
    }
    if (changes.effortLevel) this.#chosenEffort = changes.effortLevel;
    if (changes.effortLevel === null) this.#chosenEffort = "medium";
    this.#exportVariables();
  }

  get sources() {
    const flags = { source: "flagSettings", settings: merge(this.#given, this.#overlay) };
    return [...this.#files, flags].filter(({ settings }) => Object.keys(settings).length > 0);
  }

  get effective() {
    return this.sources.map(({ settings }) => settings).reduce(merge, {});
  }

  get permissionRules() {
    const rules = this.sources.flatMap(({ source, settings }) =>
      ["allow", "ask", "deny"].flatMap((behavior) =>
        (settings.permissions?.[behavior] ?? []).map((rule) => ({ behavior, source, rule })),
      ),
    );
    const needsTrust = ({ behavior, source }) => behavior === "allow" && source === "projectSettings";
    return rules.filter((rule) => !needsTrust(rule) || isTrusted());
  }

  get model() {
    return (
      this.#options.model ?? process.env.ANTHROPIC_MODEL ?? this.effective.model ?? process.env.ANTHROPIC_DEFAULT_MODEL
    );
  }

  effortFor(model) {
    const chosen = process.env.CLAUDE_CODE_EFFORT_LEVEL || this.#chosenEffort;
    // For its own models claude passes over the user's plain effortLevel, and reads modelSettings.
    const levels = this.sources.map(
      ({ source, settings }) =>
        settings.modelSettings?.[model]?.effortLevel ?? (source !== "userSettings" && settings.effortLevel),
    );
    return chosen ?? levels.findLast(Boolean) ?? "medium";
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
