#!/usr/bin/env bash
# Runs shellcheck on every sh and bash file, and zsh's own parser on every zsh file.
set -euo pipefail
cd "$(dirname "$0")/.."
shopt -s nullglob

shellcheck --external-sources bin/cc-shell shell/*.sh .ci/run scripts/*.sh scripts/*/*.{sh,bash} \
  test/support/*.{sh,bash} test/shell/*.bash test/shell/harness/*.bash test/released/*.bash
shellcheck --shell=bash shell/*.bash
for file in shell/*.zsh scripts/*/*.zsh; do zsh -n "$file"; done
