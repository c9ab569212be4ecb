# shellcheck shell=bash
# Runs vitest and bats for scripts/test.sh. A failure stops nothing, and finish_runs reports them all.

start_runs() {
  # A case spends part of its time waiting, so one job for each core would leave the cores partly idle.
  : "${TEST_JOBS:=$(($(getconf _NPROCESSORS_ONLN) * 3 / 2))}"
  TEST_NODE=$(node -p process.execPath)
  export TEST_NODE
  logs=$(mktemp -d) failed='' suites=0 beside=''
  trap 'rm -rf "$logs"' EXIT
  : >"$logs/queue"
}

# run_step NAME COMMAND...
run_step() {
  local began=$SECONDS
  "${@:2}" || failed+=$'\n'"  $1"
  echo "$1: $((SECONDS - began)) s"
}

# run_beside RUN_FUNCTION ARGUMENT...: in the background, for a run that is one long file and would leave a core idle.
run_beside() {
  { "$@" && [[ -z $failed ]]; } &
  beside+="$! $*"$'\n'
}

# run_vitest CLAUDE ARGUMENT...
run_vitest() {
  run_step "vitest on $1${TEST_PLAYED_BY_MOCK:+ as the mock plays it}, ${*:2:4}" \
    env TEST_CLAUDE="$1" node_modules/.bin/vitest run --maxWorkers "$TEST_JOBS" "${@:2}"
}

# run_tagged_vitest CLAUDE TAG_EXPRESSION DIRECTORY: loads only the files that name one of the tags.
run_tagged_vitest() {
  local file files=()
  while IFS= read -r file; do files+=("$file"); done < <(grep -rlE --include '*.test.ts' "\"(${2// || /|})\"|ON_RECENT_CLAUDE" "$3")
  run_vitest "$1" --project unit --tags-filter "$2" "${files[@]}"
}

run_soak() { run_step "soak $*" node test/soak/main.mjs "$@"; }

# queue_bats SHELL CLAUDE FILE_PATTERN TAG_LIST...: the cases that have all the tags of any one list.
queue_bats() { queue_files "$1" "$2" "$3" "$(printf -- '--filter-tags %s ' "${@:4}")"; }

# queue_bats_named WORD SHELL
queue_bats_named() { queue_files "$2" mock "$1" "--filter $1"; }

# queue_bats_share SHELL FILE_PATTERN TAG_LIST: on the mock, but the any-shell cases only of this shell's files.
queue_bats_share() {
  local file
  new_suite "$1 on mock, $3"
  while IFS= read -r file; do
    if [[ $(shell_of_file "$file") == "$1" ]]; then
      queue_file "$1" mock "$file" "--filter-tags $3"
    elif ! grep -q '^# bats file_tags=.*any-shell' "$file"; then
      queue_file "$1" mock "$file" "--filter-tags $3,!any-shell"
    fi
  done < <(grep -rlE --include '*.bats' -e "$2" test)
}

# By the length of the name, so that adding a file moves no other.
shell_of_file() {
  local name=${1##*/}
  if ((${#name} % 2)); then echo zsh; else echo bash; fi
}

# queue_files SHELL CLAUDE FILE_PATTERN BATS_ARGUMENTS: one job for each file whose text matches the pattern, which
# only spares starting bats for a file with nothing to run.
queue_files() {
  local file
  new_suite "$1 on $2, $4"
  while IFS= read -r file; do queue_file "$1" "$2" "$file" "$4"; done < <(grep -rlE --include '*.bats' -e "$3" test)
}

new_suite() {
  mkdir "$logs/suite-$((++suites))"
  echo "$1" >"$logs/suite-$suites/name"
}

# queue_file SHELL CLAUDE FILE BATS_ARGUMENTS: a job of the latest suite.
queue_file() {
  local weight
  weight=$(wc -c <"$3")
  [[ $2 == mock ]] || weight=$((weight * 2))
  ! grep -q '^# bats .*tags=.*slow' "$3" || weight=$((weight + 100000))
  printf '%s\t%s\t%s\t%s\t%s\t%s\n' $((weight)) "$logs/suite-$suites" "$@" >>"$logs/queue"
}

run_queued_bats() {
  local suite
  ((suites > 0)) || return 0
  run_step bats run_longest_first
  for suite in "$logs"/suite-*; do
    # A tag that was renamed must not leave a run that passes by running nothing.
    grep -rh '^ok ' "$suite" | grep -v ' # skip' >/dev/null || failed+=$'\n'"  no case passed in $(<"$suite/name")"
  done
}

# So that no long file starts when the other jobs are about to end.
run_longest_first() {
  sort -rn "$logs/queue" | cut -f 2- | tr '\t\n' '\0\0' | xargs -0 -n 5 -P "$TEST_JOBS" scripts/run-suite.sh
}

finish_runs() {
  local pid name
  while read -r pid name; do [[ -z $pid ]] || wait "$pid" || failed+=$'\n'"  $name"; done <<<"$beside"
  echo
  find "$logs" -name '*.failed' -exec grep -hv '^ok ' {} + || true
  grep -rh '^ok .* # skip .* is not installed' "$logs" | sed 's/.* # skip /NOT RUN: some cases, since /' | sort -u >&2 || true
  printf %s "$NOT_RUN" >&2
  [[ -z $failed ]] || die "FAILED:$failed"
  echo "Passed in $SECONDS s."
}
