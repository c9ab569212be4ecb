load helpers

# bats test_tags=real
@test "a failed item is reported, loses no other and makes the status 1" {
  run_script "printf '%s\n' a '%status 400' %history | ask --each -j 1 {}"
  assert_status 1
  assert_output "echo: a" '["%history"]'
  assert_contains "$stderr" "item 2 (%status 400) failed"
}

@test "with --json a failed item keeps its line" {
  run_script "printf '%s\n' '%status 400' b | ask --each -j 1 --json {}"
  assert_status 1
  assert_equal "$(json_field "${lines[0]}" input) $(json_field "${lines[0]}" is_error)" "%status 400 true"
  assert_equal "$(json_field "${lines[1]}" text)" "echo: b"
}

# bats test_tags=real
@test "a dead worker is replaced" {
  start_script 'printf "%s\n" a "%wait $SANDBOX/gate" c | ask --each -j 1 {}'
  wait_at_gate
  kill -KILL "$(claude_pid)"
  finish_script
  assert_status 1
  assert_output "echo: a" "echo: c"
  assert_contains "$stderr" "item 2 "
}

@test "--timeout is for each item" {
  run_script "printf '%s\n' %hang %hang | ask --each -j 1 --timeout 0.3 {}"
  assert_status 1
  assert_contains "$stderr" "item 1 (%hang) failed: timed out"
  assert_contains "$stderr" "item 2 (%hang) failed: timed out"
}

# bats test_tags=real
@test "an item that meets a rate limit is answered after the retry" {
  run_script "printf '%s\n' '%status 429 1' b c | ask --each -j 2 {}"
  assert_status 0
  assert_output recovered "echo: b" "echo: c"
}

@test "after a rate limit fewer items run at once" {
  sandbox_export CLAUDE_CODE_MAX_RETRIES=0
  start_script 'printf "%s\n" "%status 429" "%wait $SANDBOX/gate" third | ask --each -j 2 {}'
  wait_at_gate
  wait_for_stderr "item 1 .* failed"
  in_sandbox cc-shell ask -n "time for the free worker to go on"
  refute_contains "$(<"$API_REQUEST_LOG")" '"third"'
  open_gate
  finish_script
  assert_output released "echo: third"
}

# bats test_tags=real
@test "a missing login stops the run early, and names the fix once" {
  sandbox_export ANTHROPIC_API_KEY=
  run_script "yes item | ask --each -j 2 {}"
  assert_status 1
  assert_output ""
  assert_equal "$(grep -c "claude auth login" <<<"$stderr")" 1
}

# bats test_tags=real
@test "a login that goes bad stops the run and keeps what was finished" {
  run_script "{ echo a; yes '%status 401'; } | ask --each -j 1 {}"
  assert_status 1
  assert_output "echo: a"
  assert_contains "$stderr" "claude auth login"
}

@test "a claude that cannot start stops the run early" {
  printf '#!/bin/sh\necho "broken install" >&2; exit 1\n' >broken
  chmod +x broken
  run_script 'yes item | CLAUDE_BIN=$PWD/broken ask --each -j 2 {}'
  assert_status 1
  assert_contains "$stderr" "broken install"
}

@test "a missing claude gives 127" {
  run_script 'echo a | CLAUDE_BIN=/missing ask --each {}'
  assert_status 127
}

@test "a terminal shows progress, and Ctrl+C stops every worker and keeps what was finished" {
  printf '%s\n' a "%status 400" %hang d "%wait $SANDBOX/gate" never >items
  start_terminal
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

@test "an item's tool that needs approval is denied without a prompt" {
  echo '%tool Bash {"command":"touch made"}' >items
  start_terminal
  run_command 'ask --each {} <items' 0
  assert_screen "^tool failed"
  [[ ! -e made ]]
}
