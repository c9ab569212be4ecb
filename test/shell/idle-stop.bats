load helpers
load lifecycle

# bats test_tags=real
@test "an idle claude is stopped, and the next question resumes the conversation" {
  run_script <<'EOF'
CC_SHELL_IDLE_MINUTES=0.002
ask one
await-exit "$(last-claude)"
ask /status | row claude_pid
ask %history
EOF
  assert_output "echo: one" null '["one","%history"]'
  assert_stderr ""
}

@test "a claude that cc_open started is stopped too" {
  run_script 'CC_SHELL_IDLE_MINUTES=0.002; cc_open; await-exit "$(last-claude)"; ask %history'
  assert_output '["%history"]'
}

@test "the idle stop does not cut a turn that outlasts it" {
  run_script <<'EOF'
CC_SHELL_IDLE_MINUTES=0.002
ask one
ask %words 5 200
EOF
  assert_output "echo: one" "w0 w1 w2 w3 w4 "
}

# bats test_tags=real
@test "the idle stop waits for a background task, and comes after it" {
  run_script <<'EOF'
CC_SHELL_IDLE_MINUTES=0.002
ask --allow Bash '%tool Bash {"command":"sleep 2; touch finished","run_in_background":true}'
await-exit "$(last-claude)"
ls
ask two
EOF
  assert_equal "${lines[*]:1}" "finished echo: two"
}

@test "0 never stops claude, and nor does a time too long for a timer" {
  run_script <<'EOF'
for CC_SHELL_IDLE_MINUTES in 0 99999999; do
  ask one
  ask --once %words 3 100 >/dev/null
  state-of "$(head -n 1 "$SANDBOX/starts.tsv" | cut -f 1)"
done
EOF
  assert_output "echo: one" running "echo: one" running
}
