#!/usr/bin/env bash
# Runs one bats file in one shell on one claude, and prints one line, so that several runs can share a terminal.
# Usage: run-suite.sh LOG_DIRECTORY SHELL CLAUDE FILE "BATS_ARGUMENTS"      A failed run leaves its log as NAME.failed.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
export TEST_SHELL=$2 TEST_CLAUDE=$3
file=$4 log=$(mktemp "$1/log.XXXXXX")
read -r -a arguments <<<"$5"
# shellcheck disable=SC2016 # expanded by the shell under test
label="$file in ${TEST_SHELL##*/} $("${TEST_SHELL%3}" -c 'echo "$ZSH_VERSION$FISH_VERSION$BASH_VERSION"' | cut -d '(' -f 1) on $TEST_CLAUDE"

echo "--- $label" >"$log"
if node_modules/bats/bin/bats --tap "${arguments[@]}" "$file" </dev/null >>"$log" 2>&1; then
  passed=$(grep '^ok ' "$log" | grep -cv ' # skip')
  ((passed == 0)) || echo "ok      $label: $passed passed, $SECONDS s"
else
  echo "FAILED  $label"
  mv "$log" "$log.failed"
  exit 1
fi
