load helpers
load lifecycle

# Asks one question, then $1, which the test interferes with, then for the history.
start_doomed_turn() {
  start_script 'CLAUDE_ALLOWED_TOOLS=Bash; ask one; echo "$CC_PID" >"$SANDBOX/helper.pid"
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
@test "a claude that is killed while idle is resumed without a word" {
  run_script <<'EOF'
ask one; kill -KILL "$(last-claude)"
ask two; kill -TERM "$(last-claude)"; await-exit "$(last-claude)"
ask %history
EOF
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
  assert_stderr ""
}

# bats test_tags=real
@test "a helper that is killed while idle is replaced without a word" {
  run_script <<'EOF'
ask /model haiku 2>/dev/null
ask one; kill -KILL "$CC_PID"; await-exit "$CC_PID"
ask two; kill -TERM "$CC_PID"; await-exit "$CC_PID"
ask %history
ask /status | row model
EOF
  assert_output "echo: one" "echo: two" '["one","two","%history"]' haiku
  assert_stderr ""
}

@test "a coprocess that is killed before its first use is replaced" {
  run_script 'kill -KILL "$CC_PID"; ask one; ask %history'
  assert_output "echo: one" '["one","%history"]'
  assert_stderr ""
}

# bats test_tags=real
@test "a question fails, and is not sent again, when claude is killed mid-answer" {
  start_doomed_turn "%pause $SANDBOX/gate"
  wait_at_gate
  kill -KILL "$(claude_pid)"
  wait_for_stdout status
  assert_equal "$(requests_with %pause)" 1
  open_gate
  finish_doomed_turn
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

# bats test_tags=real
@test "a running tool does not outlive a claude that is killed" {
  start_doomed_turn "$(bash_tool 'sleep 1; linger tool; true')"
  local tool=$(pid_of tool)
  kill -KILL "$(claude_pid)"
  wait_until is_gone "$tool"
  finish_doomed_turn
}

# bats test_tags=real
@test "a running tool does not outlive a helper that is killed" {
  start_doomed_turn "$(bash_tool 'sleep 1; linger tool; true')"
  local tool=$(pid_of tool)
  kill -KILL "$(pid_of helper)"
  wait_until is_gone "$tool"
  finish_doomed_turn
}

@test "a claude that a dead helper left behind is ended before the conversation is resumed" {
  script_tool checking-claude 'state-of "$(last-claude)" >"$SANDBOX/found"; exec claude "$@"'
  run_script <<'EOF'
ask %ignore-term one >/dev/null
kill -KILL "$CC_PID"; await-exit "$CC_PID"
CLAUDE_BIN=checking-claude ask %history
EOF
  assert_output '["%ignore-term one","%history"]'
  assert_equal "$(<"$SANDBOX/found")" gone
}

@test "a question that was queued behind the one that claude died in is answered" {
  start_script <<'EOF'
ask "%wait $SANDBOX/gate" 2>/dev/null &
await gate.waiting
ask two &
await killed; wait
EOF
  wait_at_gate
  kill -KILL "$(claude_pid)"
  open_gate killed
  finish_script
  assert_output "echo: two"
}

# bats test_tags=real
@test "a kill during the very first turn leaves a shell that answers" {
  start_script 'ask "%pause $SANDBOX/gate"; echo "status $?"; ask %say \"fine\"'
  wait_at_gate
  kill -KILL "$(claude_pid)"
  finish_script
  assert_output "status 1" fine
}

@test "a helper that is stopped for good is replaced" {
  run_script 'ask one; kill -STOP "$CC_PID"; ask %history'
  assert_output "echo: one" '["one","%history"]'
}
