# shellcheck shell=bash disable=SC2154,SC2016

fail() {
  printf '%s\n' "$@" >&2
  return 1
}

# untraced COMMAND...: bats records the stack before every command, at about a millisecond each. This spares the
# harness's own loops that cost.
untraced() {
  local -
  set +o functrace
  "$@"
}

# pause MILLISECONDS, below 1000: sleeps without starting a process, by reading a FIFO that nobody writes to.
pause() {
  local seconds
  printf -v seconds 0.%03d "$1"
  read -r -t "$seconds" <>"$BATS_RUN_TMPDIR/silence" || true
}

# wait_until COMMAND...: polls until it succeeds, and fails at the deadline. The pauses grow, so that a long wait
# takes little from the tests that run beside it.
wait_until() { untraced poll "$@" || return; }

poll() {
  local deadline=$((SECONDS + TEST_DEADLINE)) pause_ms=10
  until "$@"; do
    ((SECONDS <= deadline)) || fail "gave up after $TEST_DEADLINE s waiting for: $*" || return
    pause $((pause_ms = pause_ms < 100 ? pause_ms * 3 / 2 : pause_ms))
  done
}

# A bare `! command` never fails a bats test; `not command` does.
not() { ! "$@"; }

# A zombie counts as gone: in a container, nothing may ever reap it.
is_running() {
  local state
  state=$(ps -o stat= -p "$1") && [[ $state != *Z* ]]
}

is_gone() { [[ $1 =~ ^[0-9]+$ ]] && ! is_running "$1"; }

# These take the actual value first.
assert_equal() { [[ $1 == "$2" ]] || mismatch "expected" "$@"; }
refute_equal() { [[ $1 != "$2" ]] || mismatch "expected anything but" "$@"; }
assert_contains() { [[ $1 == *"$2"* ]] || mismatch "expected to contain" "$@"; }
refute_contains() { [[ $1 != *"$2"* ]] || mismatch "expected not to contain" "$@"; }
assert_matches() { [[ $1 =~ $2 ]] || mismatch "expected to match" "$@"; }

assert_status() { assert_equal "$status" "$1"; }
assert_stderr() { assert_equal "$stderr" "$1"; }

# assert_output LINE...: all of stdout, one argument a line.
assert_output() {
  local IFS=$'\n'
  assert_equal "$output" "$*"
}

# json_field JSON KEY...: a string as it is, any other value as JSON. Fails if it is missing.
json_field() {
  printf %s "$1" | env -i "$TEST_NODE" -e '
    const value = process.argv.slice(1).reduce((parent, key) => parent[key], JSON.parse(fs.readFileSync(0, "utf8")));
    if (value === undefined) throw new Error(`no such field: ${process.argv.slice(1).join(".")}`);
    console.log(typeof value === "string" ? value : JSON.stringify(value));' -- "${@:2}"
}

mismatch() { fail "$1: ${3:0:2000}" "actual: ${2:0:2000}" "$(last_run)"; }

last_run() {
  [[ -n ${status:-} ]] || return 0
  local errors=${stderr:-}
  printf '%s\n' "--- status $status, stdout ---" "${output:0:2000}" "--- stderr ---" "${errors:0:2000}"
}
