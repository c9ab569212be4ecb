load helpers
load lifecycle

# bats test_tags=real
@test "--timeout gives 124 and says why, and the same claude goes on" {
  run_script <<'EOF'
ask one
ask --timeout 1.5 %hang; echo "status $? reply [$REPLY]"
ask %history
EOF
  assert_equal "${lines[1]}" "status 124 reply []"
  assert_matches "${lines[2]}" '^\["one","%hang.*%history"\]$'
  assert_contains "$stderr" --timeout
  assert_equal "$(claude_start_count)" 1
}

@test "--timeout bounds a turn that never ends, a claude that never starts, and the wait in the queue" {
  run_script <<'EOF'
MOCK_START_GATE=$SANDBOX/start ask --timeout 0.5 one; echo $?
touch "$SANDBOX/start"
cc_open
ask --timeout 0.5 %silent two; echo $?
ask %wait "$SANDBOX/gate" &
await gate.waiting
ask --timeout 0.5 never-sent; echo $?
touch "$SANDBOX/gate"; wait
EOF
  assert_output 124 124 124 released
  assert_equal "$(requests_with never-sent)" 0
}

@test "--timeout with --json prints an error object" {
  run_script 'ask --json --timeout 0.3 %hang'
  assert_status 124
  assert_equal "$(json_field "$output" is_error)" true
}

@test "a very long --timeout lets the answer through" {
  run_script 'ask --timeout 1999999 %words 2 50'
  assert_output "w0 w1 "
}

@test "--timeout takes only a positive number that a timer can hold" {
  run_script 'for value in 0 -1 soon 1e12 ""; do ask --timeout="$value" one; echo $?; done'
  assert_output 2 2 2 2 2
  assert_equal "$(claude_start_count)" 0
}

@test "a turn that goes silent says so on stderr, and can still finish" {
  TEST_DEADLINE=$((TEST_DEADLINE + 20))
  start_script 'ask %wait "$SANDBOX/gate"'
  wait_for_stderr 'silent.*--timeout'
  open_gate
  finish_script
  assert_status 0
  assert_output released
}
