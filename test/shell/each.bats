load helpers

# bats test_tags=zsh
@test "an item is answered before the input has ended" {
  run_script '{ echo one; until [ -s out ]; do sleep 0.02; done; echo two; } | ask --each -q -j 1 {} >out; cat out'
  assert_output "echo: one" "echo: two"
}

# bats test_tags=zsh
@test "behind a slow item, neither the input nor the answers pile up" {
  start_script <<'EOF'
items() {
  echo "%wait $SANDBOX/first"
  yes item | head -n 18
  echo "%wait $SANDBOX/twentieth"
  yes "$(printf '%1000s' item)" | head -n 10000 && touch all-read
}
items | ask --each -j 2 {} | head -n 1
EOF
  wait_at_gate twentieth
  open_gate twentieth
  in_sandbox cc-shell ask -n "time for the pool to run ahead"
  (($(api_request_count) < 50))
  [[ ! -e all-read ]]
  open_gate first
  finish_script
  assert_output released
}

# bats test_tags=zsh
@test "a reader that leaves ends the run" {
  run_script 'yes item | ask --each -j 2 {} | head -n 3; ask after'
  assert_output "echo: item" "echo: item" "echo: item" "echo: after"
  assert_stderr ""
}

# bats test_tags=all-shells
@test "a terminal shows progress, and Ctrl+C stops every worker and keeps what was finished" {
  printf '%s\n' a "%status 400" %hang d "%wait $SANDBOX/gate" never >items
  RC_AFTER=CC_SHELL_PREWARM=off start_terminal
  start_command 'ask --each -j 2 {} <items >out'
  wait_at_gate
  wait_for_screen '2/6 done, 1 failed, \$0\.006, [0-9]+s left'
  press C-c
  wait_for_prompt 130
  wait_until is_gone "$(claude_pid 1)"
  wait_until is_gone "$(claude_pid 2)"
  assert_equal "$(<out)" $'echo: a\necho: d'
  assert_screen "not finished: item 3"
  run_command "ask after" 0
  refute_contains "$(<"$API_REQUEST_LOG")" '"never"'
}
