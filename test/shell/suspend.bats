load helpers
load lifecycle

# Ctrl+Z may suspend the question or be ignored. Either way it can be finished, and the shell then works.
suspend_and_finish() {
  start_terminal
  start_command "$1"
  wait_at_gate
  press C-z
  open_gate
  wait_for_prompt
  run_command "fg"
  wait_for_screen 'after$'
  assert_shell_answers
}

assert_shell_answers() {
  run_command "ask '%say \"fine\"'" 0
  assert_screen '^fine$'
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=old-bash,old-zsh
@test "Ctrl+Z during a plain ask loses nothing" {
  suspend_and_finish "ask %pause $SANDBOX/gate"
}

# bats test_tags=old-bash,old-zsh
@test "Ctrl+Z at the end of a pipeline loses nothing" {
  suspend_and_finish "echo data | ask %pause $SANDBOX/gate"
}

@test "Ctrl+Z at the start of a pipeline loses nothing" {
  suspend_and_finish "ask %pause $SANDBOX/gate | cat"
}

# bats test_tags=old-bash
@test "Ctrl+Z in a substitution loses nothing" {
  suspend_and_finish "echo \"\$(ask %pause $SANDBOX/gate)\""
}

@test "Ctrl+Z in a subshell loses nothing" {
  suspend_and_finish "(ask %pause $SANDBOX/gate)"
}

# bats test_tags=old-bash
@test "Ctrl+C still works after Ctrl+Z" {
  start_terminal
  start_command "ask %pause $SANDBOX/gate"
  wait_at_gate
  press C-z
  press C-c
  wait_for_prompt
  open_gate
  assert_shell_answers
}

@test "a suspended question with a long answer does not hold up the next" {
  start_terminal
  start_command "ask --stream %words 40000 | linger reader"
  pid_of reader
  wait_until grep -q %words "$API_REQUEST_LOG"
  press C-z
  assert_shell_answers
}

@test "Ctrl+Z while stdin is being read gives the prompt back" {
  start_terminal
  start_command "linger feeder | ask what is this"
  wait_for_screen 'waiting.*-n'
  press C-z
  assert_shell_answers
}

@test "Ctrl+Z at an approval prompt approves nothing and wedges nothing" {
  start_terminal
  start_command "ask '$(bash_tool 'touch made')'"
  wait_for_last_line 'Allow\?'
  press C-z
  press C-c
  assert_shell_answers
  [[ ! -e made ]]
}
