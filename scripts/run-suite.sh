#!/usr/bin/env bash
# Runs the bats suite once, with a label on each line so that several runs can share a terminal.
# Usage: run-suite.sh LOG_DIRECTORY SHELL CLAUDE      A failed run leaves its log as NAME.failed.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
export TEST_SHELL=$2 TEST_CLAUDE=$3
# shellcheck disable=SC2016 # expanded by the shell under test
label="${TEST_SHELL##*/} $("$TEST_SHELL" -c 'echo "${ZSH_VERSION:-${BASH_VERSION%%(*}}"'), $TEST_CLAUDE"
log=$1/$$

if [[ $TEST_CLAUDE == mock ]]; then
  tags=(--filter-tags '!real-only')
else
  tags=(--filter-tags real --filter-tags real-only)
fi

if ! node_modules/bats/bin/bats --tap --recursive "${tags[@]}" test/shell </dev/null 2>&1 |
  while IFS= read -r line; do printf '[%s] %s\n' "$label" "$line"; done | tee "$log"; then
  mv "$log" "$log.failed"
  exit 1
fi
