import bash from "@speed-highlight/core/languages/bash.js";
import c from "@speed-highlight/core/languages/c.js";
import css from "@speed-highlight/core/languages/css.js";
import diff from "@speed-highlight/core/languages/diff.js";
import docker from "@speed-highlight/core/languages/docker.js";
import go from "@speed-highlight/core/languages/go.js";
import ini from "@speed-highlight/core/languages/ini.js";
import java from "@speed-highlight/core/languages/java.js";
import js from "@speed-highlight/core/languages/js.js";
import json from "@speed-highlight/core/languages/json.js";
import lua from "@speed-highlight/core/languages/lua.js";
import make from "@speed-highlight/core/languages/make.js";
import pl from "@speed-highlight/core/languages/pl.js";
import py from "@speed-highlight/core/languages/py.js";
import rs from "@speed-highlight/core/languages/rs.js";
import sql from "@speed-highlight/core/languages/sql.js";
import toml from "@speed-highlight/core/languages/toml.js";
import ts from "@speed-highlight/core/languages/ts.js";
import yaml from "@speed-highlight/core/languages/yaml.js";
import type { ShjLanguageData } from "@speed-highlight/core/tokenize";

// The library's own grammar needs a whole tag, and backtracks badly on a line that holds only the start of one.
const markup: ShjLanguageData = [
  { type: "cmnt", match: /<!--.*?(?:-->|$)/gm },
  { type: "kwd", match: /<[/!?]?[\w:.-]+>?|\/?>/g },
  { type: "class", match: /[\w:@.-]+(?==["'])/g },
  { type: "str", match: /(?<==)(?:"[^"\n]*"|'[^'\n]*')/g },
];

/** A language without a grammar of its own borrows a relative's, for its strings, comments and shared keywords. */
const NAMES: [ShjLanguageData, string][] = [
  [bash, "bash sh zsh ksh fish shell console shellscript"],
  [c, "c h cpp c++ cc hpp objc"],
  [css, "css scss less"],
  [diff, "diff patch"],
  [docker, "docker dockerfile"],
  [go, "go golang"],
  [ini, "ini conf cfg env properties"],
  [java, "java kotlin kt scala groovy cs csharp c# swift dart php"],
  [js, "js javascript jsx mjs cjs node"],
  [json, "json jsonc json5 jsonl"],
  [lua, "lua"],
  [make, "make makefile"],
  [markup, "html xml svg vue"],
  [pl, "pl perl"],
  [py, "py python python3 rb ruby"],
  [rs, "rs rust"],
  [sql, "sql postgresql mysql sqlite"],
  [toml, "toml"],
  [ts, "ts typescript tsx"],
  [yaml, "yaml yml"],
];

export function grammarFor(language: string): ShjLanguageData | undefined {
  return NAMES.find(([, names]) => names.split(" ").includes(language))?.[0];
}
