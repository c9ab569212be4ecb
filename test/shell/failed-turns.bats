load helpers
load lifecycle

# bats test_tags=real
@test "a question that the API rejects neither wipes nor spoils the conversation" {
  run_script <<'EOF'
ask one
ask %status 400; echo "status $?"
ask %status 400; echo "status $?"
ask two
cd ..; ask %history
EOF
  assert_output "echo: one" "status 1" "status 1" "echo: two" '["one","two","%history"]'
}

# bats test_tags=real
@test "a rejected first question does not spoil the next" {
  run_script 'ask %status 400 2>/dev/null; ask %history'
  assert_output '["%history"]'
  assert_stderr ""
}

# bats test_tags=real
@test "an answer that followed a retry survives the rejection of the next question" {
  run_script "ask one; ask %status 529 1; ask %status 400; ask $(sees recovered); ask %history"
  assert_equal "${lines[2]}" true
  assert_matches "${lines[3]}" '^\["one","%status 529 1","%sees'
}

# bats test_tags=real
@test "after an authentication failure the next question gets a fresh process" {
  run_script 'ask one; ask %status 401; echo "status $?"; ask %history'
  assert_output "echo: one" "status 1" '["one","%history"]'
  assert_equal "$(claude_start_count)" 2
  assert_contains "$stderr" "claude auth login"
}

@test "a process that holds on to a stale login is replaced" {
  run_script 'ask one; ask %stale-login two; echo "status $?"; ask three'
  assert_output "echo: one" "status 1" "echo: three"
}

# bats test_tags=real
@test "when the transcript is gone, ask says so once and starts anew" {
  run_script <<'EOF'
ask one
kill -KILL "$(last-claude)"; await-exit "$(last-claude)"
rm -r ~/.claude/projects
ask two
ask %history
ask /status | row turns
EOF
  assert_output "echo: one" "echo: two" '["two","%history"]' 2
  assert_equal "$(count_in "$stderr" 'transcript.*gone.*new')" 1
}

# bats test_tags=real
@test "when the transcript is unreadable, ask says so and starts anew" {
  run_script <<'EOF'
ask one
kill -KILL "$(last-claude)"; await-exit "$(last-claude)"
for transcript in ~/.claude/projects/*/*.jsonl; do echo rubbish >"$transcript"; done
ask %history
EOF
  assert_output "echo: one" '["%history"]'
  assert_matches "$stderr" 'transcript.*new'
}

@test "a claude that is missing or fails to start costs one question, not the conversation" {
  script_tool broken 'echo "out of order" >&2; exit 3'
  run_script <<'EOF'
ask one
CLAUDE_BIN=no-such-claude ask two; echo "status $?"
CLAUDE_BIN=broken ask three; echo "status $?"
ask %history
EOF
  assert_output "echo: one" "status 127" "status 1" '["one","%history"]'
  assert_contains "$stderr" "out of order"
}
