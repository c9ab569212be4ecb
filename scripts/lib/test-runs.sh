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
  local report
  report=$(mktemp "$logs/vitest.XXXXXX")
  run_step "vitest on $1, ${*:2:4}" \
    env TEST_CLAUDE="$1" node_modules/.bin/vitest run --maxWorkers "$TEST_JOBS" \
    --reporter default --reporter junit --outputFile "$report" "${@:2}"
}

# run_tagged_vitest CLAUDE TAG_EXPRESSION [PATH...]: loads only the files that name one of the tags.
run_tagged_vitest() {
  local file files=() paths=("${@:3}")
  while IFS= read -r file; do files+=("$file"); done < <(grep -rlE --include '*.test.ts' "(\"|@module-tag )(${2// || /|})(\"|$)" "${paths[@]:-test}")
  run_vitest "$1" --project unit --tags-filter "$2" "${files[@]}"
}

run_soak() { run_step "soak $*" node test/soak/main.mjs "$@"; }

# queue_bats SHELL CLAUDE TAG_LIST...: that shell's cases that have all the tags of any one list, as a job for each file.
# With FILES set, only those are looked at.
queue_bats() {
  local name=${1##*/} suite=$logs/suite-$((++suites)) list shells filters='' file weight places
  read -r -a places <<<"${FILES:-test}"
  local namings=("$name" all-shells) pattern="tags=(.*,)?($name|all-shells)(,|\$)"
  if [[ $name == zsh || $name == bash ]]; then namings+=('!zsh,!bash,!fish,!bash3') pattern=.; fi
  for list in "${@:3}"; do
    for shells in "${namings[@]}"; do filters+="--filter-tags $list,$shells "; done
  done
  mkdir "$suite"
  echo "$1 on $2, ${*:3}" >"$suite/name"
  # Looking at a file's text only spares starting bats for one that has nothing to run.
  while IFS= read -r file; do
    [[ $3 == '!'* ]] || grep -q "tags=.*${3%%,*}" "$file" || continue
    weight=$(wc -c <"$file")
    printf '%s\t%s\t%s\t%s\t%s\t%s\n' $((weight)) "$suite" "$1" "$2" "$file" "$filters" >>"$logs/queue"
  done < <(grep -rlE --include '*.bats' -e "$pattern" "${places[@]}")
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

# Whoever sees only the end of a long log must still learn which cases to run again.
failed_cases() {
  # shellcheck disable=SC2016 # these are awk's fields
  find "$logs" -name 'vitest.*' -exec awk -F '"' \
    '/<testcase / { name = $2 ": " $4 } /<failure / { print "  " name "\n    " substr($2, 1, 200) }' {} +
  find "$logs" -name '*.failed' -exec grep -hE '^(---|not ok) ' {} + | sed 's/^/  /'
}

finish_runs() {
  local pid name
  while read -r pid name; do [[ -z $pid ]] || wait "$pid" || failed+=$'\n'"  $name"; done <<<"$beside"
  echo
  find "$logs" -name '*.failed' -exec grep -hv '^ok ' {} + || true
  grep -rh '^ok .* # skip .* is not installed' "$logs" | sed 's/.* # skip /NOT RUN: some cases, since /' | sort -u >&2 || true
  printf %s "$NOT_RUN" >&2
  [[ -z $failed ]] || die "FAILED:$failed"$'\n'"$(failed_cases)"
  echo "Passed in $SECONDS s."
}
