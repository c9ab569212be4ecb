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
Sets up, then runs vitest, and bats in zsh, bash, fish and a stand-in for bash 3.2, on the mock claude.
  --real         also the cases tagged for the real claude (${CLAUDE_RELEASES[*]}), against the fake API,
                 and an install on Node ${OTHER_NODES[*]}
  --old-shells   also the cases tagged for ${OLDEST_SHELLS[*]} and $NEWEST_FISH
  --thorough     also the cases tagged as costly
  --starship     also install starship, and run its cases
  --zellij       also install zellij, and run its cases
  --extras-only  run only what the options above add
  --full         every case in every shell that it is for, both releases, and the long soak
  --set-up-only  install and build, but run nothing
TEST_JOBS is the number of test files at a time."

real='' old_shells='' starship='' zellij='' thorough='' basics=1 full='' set_up_only='' NOT_RUN=''
for option in "$@"; do
  case $option in
    --real) real=1 ;;
    --old-shells) old_shells=1 ;;
    --thorough) thorough=1 ;;
    --starship) starship=1 ;;
    --zellij) zellij=1 ;;
    --extras-only) basics='' ;;
    --full) full=1 real=1 old_shells=1 starship=1 zellij=1 ;;
    --set-up-only) set_up_only=1 ;;
    -h | --help) echo "$usage" && exit ;;
    *) die "$usage" ;;
  esac
done
[[ -n $basics$real$old_shells$starship$zellij$thorough ]] || die "$usage"

install_system_tools
[[ -z $starship ]] || install_starship
[[ -z $zellij ]] || install_zellij
[[ -z $old_shells ]] || install_other_shells
[[ -z $real ]] || scripts/install-claude.sh
[[ -z $real ]] || install_other_nodes
build_project
if [[ -n $set_up_only ]]; then
  printf %s "$NOT_RUN" >&2
  exit
fi

old=$REPO/.cache/old-shells/bin new_fish=$REPO/.cache/new-fish/bin/fish bash3=bash3
# A Mac has the real one.
[[ $OSTYPE != darwin* ]] || bash3=/bin/bash3
[[ -x $old/bash && -x $old/zsh && -x $new_fish ]] || old_shells=''
newest=${CLAUDE_RELEASES[0]} oldest=${CLAUDE_RELEASES[1]}

# queue_client_shell SHELL CLAUDE TAG_LIST [FILE_TAG]: of the cases that are marked for fish or for bash3.
queue_client_shell() {
  queue_bats "$1" "$2" "tags=.*${4:-${1##*/}}" "${1##*/},$3" "${1##*/}-only,$3"
}

run_basics() {
  run_vitest mock --project unit --tags-filter '!thorough && !zellij'
  queue_bats_share zsh '' '!thorough,!real-only,!bash-only'
  queue_bats_share bash '' '!thorough,!real-only,!zsh-only'
  for shell in fish "$bash3"; do queue_client_shell "$shell" mock 'every-shell,!any-shell,!thorough,!real-only' every-shell; done
}

run_thorough() {
  run_tagged_vitest mock thorough test
  queue_bats_share zsh 'tags.*thorough' 'thorough,!real-only,!bash-only'
  queue_bats_share bash 'tags.*thorough' 'thorough,!real-only,!zsh-only'
}

run_starship() {
  for shell in zsh bash; do queue_bats_named starship "$shell"; done
}

run_old_shells() {
  for shell in zsh bash; do queue_bats "$old/$shell" mock "old-$shell" "old-$shell,!real-only"; done
  for shell in "$new_fish" "$old/bash3"; do queue_client_shell "$shell" mock '!real-only'; done
}

# What differs between releases does not depend on the shell, so each gets one. The oldest is slow to start, so it
# runs the cases nearest to it, and for the others the mock plays it, which the fidelity tests justify.
run_releases() {
  TEST_JOBS=1 run_beside run_vitest mock --project real
  TEST_JOBS=1 run_beside run_tagged_vitest "$oldest" real-only test
  run_tagged_vitest "$newest" 'real || real-only' test
  TEST_PLAYED_BY_MOCK=1 run_tagged_vitest "$oldest" 'real || real-full' test
  queue_bats zsh "$newest" 'tags.*real' real real-only
  queue_bats bash "$oldest" 'old-claude|real-only' old-claude real-only
}

run_whole_matrix() {
  export TEST_FULL=1
  run_vitest mock --project unit --project real
  for shell in zsh bash ${old_shells:+"$old/zsh" "$old/bash"}; do queue_bats "$shell" mock '' '!real-only'; done
  for shell in fish "$bash3" ${old_shells:+"$new_fish" "$old/bash3"}; do queue_client_shell "$shell" mock '!real-only'; done
  for shell in fish "$bash3"; do queue_client_shell "$shell" "$newest" real; done
  for release in "${CLAUDE_RELEASES[@]}"; do
    run_tagged_vitest "$release" 'real || real-full || real-only' test
    for shell in zsh bash; do
      queue_bats "$shell" "$release" 'tags.*real' real real-only
      run_soak --shell "$shell" --claude "$release" --count 60
    done
  done
  for shell in zsh bash; do run_soak --shell "$shell"; done
}

start_runs
if [[ -n $full ]]; then
  run_whole_matrix
else
  [[ -z $basics ]] || run_basics
  # The basics include these.
  [[ -n $basics || -z $starship || -z $TEST_STARSHIP ]] || run_starship
  [[ -z $zellij || -z $TEST_ZELLIJ ]] || run_tagged_vitest mock zellij test
  [[ -z $old_shells ]] || run_old_shells
  [[ -z $real ]] || run_releases
  [[ -z $thorough ]] || run_thorough
fi
run_queued_bats
finish_runs
