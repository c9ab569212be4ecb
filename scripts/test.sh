#!/usr/bin/env bash
set -euo pipefail
REPO=$(cd "$(dirname "$0")/.." && pwd)
cd "$REPO"
source scripts/lib/versions.sh
source scripts/lib/project.sh
source scripts/lib/tool-paths.sh
source scripts/lib/test-tools.sh
source scripts/lib/test-runs.sh

usage="Usage: npm test -- [OPTION...]
Sets up, then runs vitest, and bats in zsh and bash, on the mock claude.
  --real         also the cases tagged for the real claude (${CLAUDE_RELEASES[*]}), against the fake API
  --old-shells   also the cases tagged for ${OLDEST_SHELLS[*]}
  --starship     also install starship, and run its cases
  --extras-only  run only what the options above add
  --full         every case in every shell, both releases in zsh and bash, and the long soak
  --set-up-only  install and build, but run nothing
TEST_JOBS is the number of test files at a time."

real='' old_shells='' starship='' basics=1 full='' set_up_only='' NOT_RUN=''
for option in "$@"; do
  case $option in
    --real) real=1 ;;
    --old-shells) old_shells=1 ;;
    --starship) starship=1 ;;
    --extras-only) basics='' ;;
    --full) full=1 real=1 old_shells=1 starship=1 ;;
    --set-up-only) set_up_only=1 ;;
    -h | --help) echo "$usage" && exit ;;
    *) die "$usage" ;;
  esac
done
[[ -n $basics$real$old_shells$starship ]] || die "$usage"

install_system_tools
[[ -z $starship ]] || install_starship
[[ -z $old_shells ]] || install_oldest_shells
[[ -z $real ]] || scripts/install-claude.sh
build_project
if [[ -n $set_up_only ]]; then
  printf %s "$NOT_RUN" >&2
  exit
fi

start_runs
old=$REPO/.cache/old-shells/bin
[[ -x $old/bash && -x $old/zsh ]] || old_shells=''

if [[ -n $full ]]; then
  for shell in zsh bash ${old_shells:+"$old/zsh" "$old/bash"}; do queue_bats "$shell" mock '' --filter-tags '!real-only'; done
  for release in "${CLAUDE_RELEASES[@]}"; do queue_real_bats zsh "$release" && queue_real_bats bash "$release"; done
else
  if [[ -n $basics ]]; then
    queue_bats zsh mock '' --filter-tags '!real-only'
    queue_bats bash mock '' --filter-tags '!real-only,!any-shell'
  elif [[ -n $starship && -n $TEST_STARSHIP ]]; then
    for shell in zsh bash; do queue_bats "$shell" mock starship --filter starship; done
  fi
  if [[ -n $old_shells ]]; then
    for shell in zsh bash; do queue_bats "$old/$shell" mock "old-$shell" --filter-tags "old-$shell,!real-only"; done
  fi
  if [[ -n $real ]]; then
    # What differs between releases does not depend on the shell, so each gets one.
    queue_real_bats zsh "${CLAUDE_RELEASES[0]}"
    queue_real_bats bash "${CLAUDE_RELEASES[1]}"
  fi
fi

[[ -z $basics ]] || run_vitest mock --project unit
if [[ -n $real ]]; then
  run_vitest mock --project real
  for release in "${CLAUDE_RELEASES[@]}"; do run_vitest "$release" --project unit --tags-filter 'real || real-only'; done
fi
run_queued_bats
if [[ -n $full ]]; then
  for shell in zsh bash; do
    run_soak --shell "$shell"
    for release in "${CLAUDE_RELEASES[@]}"; do run_soak --shell "$shell" --claude "$release" --count 60; done
  done
fi
finish_runs
