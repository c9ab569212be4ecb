# bats file_tags=thorough,bash
load helpers
load lifecycle

# Asks one question, then $1, which the test interferes with, then for the history.
start_doomed_turn() {
  start_script 'ask one; echo "$CC_PID" >"$SANDBOX/helper.pid"
ask "$1"; echo "status $? reply [$REPLY]"
await go-on; ask %history' "$1"
}

finish_doomed_turn() {
  open_gate go-on
  finish_script
  assert_equal "${lines[1]}" "status 1 reply []"
  assert_matches "${lines[2]}" '^\["one",.*%history"\]$'
  assert_contains "$stderr" "not sent again"
}

# bats test_tags=real
@test "a helper that is killed while idle is replaced without a word" {
  run_script <<'EOF'
ask /model haiku 2>/dev/null
ask one; kill -KILL "$CC_PID"; await-exit "$CC_PID"
ask two; kill -TERM "$CC_PID"; await-exit "$CC_PID"
ask %history
ask --json /status | field model
EOF
  assert_output "echo: one" "echo: two" '["one","two","%history"]' haiku
  assert_stderr ""
}

# bats test_tags=real
@test "a question fails, and is not sent again, when the helper is killed mid-answer" {
  start_doomed_turn "%pause $SANDBOX/gate"
  wait_at_gate
  kill -KILL "$(pid_of helper)"
  wait_for_stdout status
  wait_until is_gone "$(claude_pid)"
  assert_equal "$(requests_with %pause)" 1
  open_gate
  finish_doomed_turn
}

@test "a question fails when the helper is terminated mid-answer" {
  start_doomed_turn "%pause $SANDBOX/gate"
  wait_at_gate
  kill -TERM "$(pid_of helper)"
  wait_for_stdout status
  finish_doomed_turn
}
