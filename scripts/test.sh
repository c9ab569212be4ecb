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
Sets up, then runs vitest, and bats in zsh, bash and fish, on the mock claude.
  --real         also the cases tagged real, on claude ${CLAUDE_RELEASES[0]} against the fake API, some of them on
                 ${CLAUDE_RELEASES[1]}, and an install on Node ${OTHER_NODES[*]}
  --old-shells   also the cases for bash 3.2, and some of those tagged old-shells on ${OLDEST_SHELLS[*]} and $NEWEST_FISH
  --thorough     also the cases tagged thorough, for which it installs starship and zellij
  --extras-only  run only what the options above add
  --full         every case in every shell that it is for, on each release, and the long soak
  --set-up-only  install and build, but run nothing
TEST_JOBS is the number of test files at a time."

real='' old_shells='' thorough='' basics=1 full='' set_up_only='' NOT_RUN=''
for option in "$@"; do
  case $option in
    --real) real=1 ;;
    --old-shells) old_shells=1 ;;
    --thorough) thorough=1 ;;
    --extras-only) basics='' ;;
    --full) full=1 real=1 old_shells=1 thorough=1 ;;
    --set-up-only) set_up_only=1 ;;
    -h | --help) echo "$usage" && exit ;;
    *) die "$usage" ;;
  esac
done
[[ -n $basics$real$old_shells$thorough ]] || die "$usage"

install_system_tools
[[ -z $thorough ]] || install_starship
[[ -z $thorough ]] || install_zellij
[[ -z $old_shells ]] || install_other_shells
[[ -z $real ]] || scripts/install-claude.sh
[[ -z $real ]] || install_other_nodes
build_project
if [[ -n $set_up_only ]]; then
  printf %s "$NOT_RUN" >&2
  exit
fi

old=$REPO/.cache/old-shells/bin new_fish=$REPO/.cache/new-fish/bin/fish
shells=(zsh bash fish)
# A Mac has the real bash 3.2. The harness takes the last character off this name.
[[ $OSTYPE != darwin* ]] || shells+=(/bin/bash3)
[[ -x $old/bash && -x $old/zsh && -x $new_fish ]] || old_shells=''
newest=${CLAUDE_RELEASES[0]} oldest=${CLAUDE_RELEASES[1]}

run_basics() {
  run_vitest mock --project unit --tags-filter '!thorough'
  for shell in "${shells[@]}"; do queue_bats "$shell" mock '!thorough,!real-only'; done
}

run_thorough() {
  run_tagged_vitest mock thorough
  for shell in "${shells[@]}"; do queue_bats "$shell" mock 'thorough,!real-only'; done
}

# Another release of a shell gets the files that run the most of its snippet, and --full has the rest.
run_old_shells() {
  FILES=$(echo test/shell/{plain-words,command-key,loading,positions}.bats) queue_bats "$old/zsh" mock 'old-shells,!real-only'
  FILES=$(echo test/shell/{plain-words,command-key,loading,last-command,hand-over,odd-shells,harmless,teardown}.bats) \
    queue_bats "$old/bash" mock 'old-shells,!real-only'
  FILES=$(echo test/shell/{plain-words,command-key,last-command,hand-over,interrupt}.bats) \
    queue_bats "$new_fish" mock 'old-shells,!real-only' 'fish,!real-only'
  queue_bats "$old/bash3" mock 'old-shells,!real-only' 'bash3,!real-only'
}

# What differs between releases does not depend on the shell, so each gets one.
run_releases() {
  TEST_JOBS=1 run_beside run_vitest mock --project real
  run_tagged_vitest "$newest" 'real || real-only'
  # The oldest takes twice as long to start, so it gets the cases of the code that reads claude's events and totals.
  run_tagged_vitest "$oldest" 'real || real-only' test/ask/commands/cost.test.ts \
    test/claude/{answer-stream,changes,endings,reading}.test.ts
  queue_bats zsh "$newest" real real-only
  FILES=test/shell/hand-over.bats queue_bats bash "$oldest" real,old-shells
}

run_whole_matrix() {
  export TEST_FULL=1
  run_vitest mock --project unit --project real
  for shell in "${shells[@]}" ${old_shells:+"$old/zsh" "$old/bash" "$old/bash3" "$new_fish"}; do
    queue_bats "$shell" mock '!real-only'
  done
  for release in "${CLAUDE_RELEASES[@]}"; do
    run_tagged_vitest "$release" 'real || real-only'
    for shell in "${shells[@]}"; do queue_bats "$shell" "$release" real real-only; done
    for shell in zsh bash; do run_soak --shell "$shell" --claude "$release" --count 60; done
  done
  for shell in zsh bash; do run_soak --shell "$shell"; done
}

start_runs
if [[ -n $full ]]; then
  run_whole_matrix
else
  [[ -z $basics ]] || run_basics
  [[ -z $old_shells ]] || run_old_shells
  [[ -z $real ]] || run_releases
  [[ -z $thorough ]] || run_thorough
fi
run_queued_bats
finish_runs
