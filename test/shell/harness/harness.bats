# bats file_tags=thorough
# The harness itself, with none of the product: a harness that cannot fail would pass anything.
load ../helpers

# bats test_tags=real
@test "a script gets a cleared environment, the chosen shell and the chosen claude" {
  export SECRET_OF_THE_HOST=1
  run_bare_script 'echo "${SECRET_OF_THE_HOST-unset} ${ZSH_VERSION+zsh}${BASH_VERSION+bash} $1"; claude -p "$2"; exit 3' one "a b"
  assert_status 3
  assert_output "unset $SHELL_NAME one" "echo: a b"
  assert_equal "$(claude_start_count) $(claude_args) $(claude_cwd 1)" "1 -p a b $SANDBOX/work"
  assert_equal "$(api_request_count)" 1
}

# bats test_tags=real,bash
@test "a gate holds a turn until the test opens it" {
  script_is_bare=1 start_script 'claude -p "%wait $SANDBOX/gate"'
  wait_at_gate
  is_running "$(claude_pid)"
  open_gate
  finish_script
  assert_output released
  is_gone "$(claude_pid)"
}

@test "a script can be interrupted as by Ctrl+C" {
  script_is_bare=1 start_script <<'EOF'
sh -c 'echo started; exec sleep 600'
EOF
  wait_for_stdout started
  interrupt_script
  finish_script
  assert_status 130
}

# bats test_tags=bash
@test "a script that outlasts the deadline fails the test" {
  TEST_DEADLINE=1 run run_bare_script 'sleep 600'
  assert_status 1
  assert_contains "$output" "did not end within 1 s"
}

# bats test_tags=bash
@test "a process or a runtime file that is left behind fails the test and is removed" {
  run_bare_script 'sleep 601 & echo $!; mkfifo "$XDG_RUNTIME_DIR/stray"'
  local pid=$output root=$SANDBOX
  cd /
  run close_sandbox
  SANDBOX=
  assert_status 1
  assert_matches "$output" "$pid sleep 601.*run/stray"
  wait_until is_gone "$pid"
  [[ ! -e $root ]]
}

@test "a terminal takes keys and shows the status of each command" {
  RC_LOAD='' RC_AFTER='greeting=héllo' start_terminal
  run_command 'echo "$greeting" | cat; false;' 1
  assert_screen '^héllo$'
  refute_screen goodbye
  start_command "sh -c 'echo started; exec sleep 600'"
  wait_for_screen '^started$'
  press C-c
  wait_for_prompt 130
  local pid
  pid=$(terminal_pid)
  close_terminal
  wait_until is_gone "$pid"
}

# bats test_tags=bash
@test "assertions fail when they should" {
  not assert_equal a b
  not refute_equal a a
  not assert_contains abc '*'
  not refute_contains abc b
  not assert_matches abc '^b'
  not is_gone ""
  not json_field '{"a":1}' b
  TEST_DEADLINE=0 not wait_until false
  assert_equal "$(json_field '{"a":[{"b":"text"}]}' a 0 b)" text
}
