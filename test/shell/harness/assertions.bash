# shellcheck shell=bash disable=SC2154,SC2016

fail() {
  printf '%s\n' "$@" >&2
  return 1
}

# wait_until COMMAND...: polls until it succeeds, and fails at the deadline.
wait_until() {
  local deadline=$((SECONDS + TEST_DEADLINE))
  until "$@"; do
    ((SECONDS <= deadline)) || fail "gave up after $TEST_DEADLINE s waiting for: $*" || return
    sleep 0.03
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
  printf %s "$1" | "$TEST_NODE" -e '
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
