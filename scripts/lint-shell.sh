#!/usr/bin/env bash
# Runs shellcheck on every sh and bash file, and the parsers of zsh, perl and fish on their files.
set -euo pipefail
cd "$(dirname "$0")/.."
shopt -s nullglob

shellcheck --external-sources bin/cc-shell shell/*.sh .ci/run scripts/*.sh scripts/*/*.{sh,bash} \
  test/support/{,mac/}*.{sh,bash} test/shell/*.bash test/shell/harness/*.bash test/released/*.bash
shellcheck --shell=bash shell/*.bash shell/*.bash3 shell/completions/*.bash ./*.plugin.sh
for file in ./*.zsh shell/*.zsh scripts/*/*.zsh; do zsh -n "$file"; done
for file in shell/*.pl; do perl -c "$file" 2>/dev/null; done
for file in shell/*.fish shell/completions/*.fish conf.d/*.fish; do fish --no-config -n "$file"; done
