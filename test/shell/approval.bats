# bats file_tags=thorough
load helpers
load lifecycle

# Has claude call a tool, with @ in $2 standing for the ask, and waits for the question about it.
request() {
  printf %s "$1" >"$SANDBOX/question"
  local form=${2:-@}
  start_command "${form/@/ask \"\$(<$SANDBOX/question)\"}"
  wait_for_last_line "${3:-Allow\?}"
}

answer() {
  press "$@"
  wait_for_prompt 0
}

# bats test_tags=real,all-shells
@test "the command is shown, y runs it once, n does not, and a runs it from then on" {
  start_terminal
  request "$(bash_tool 'touch made')"
  assert_screen '^ +touch made$'
  [[ ! -e made ]]
  answer y
  rm made
  request "$(bash_tool 'touch made')"
  answer n
  assert_screen 'tool failed'
  [[ ! -e made ]]
  request "$(bash_tool 'touch made')"
  answer a
  rm made
  run_command "ask '$(bash_tool 'touch made')'" 0
  [[ -e made ]]
}

# bats test_tags=all-shells
@test "approval works between pipes, whose text does not answer it, in a substitution, and in a script" {
  start_terminal
  request "$(bash_tool 'touch made')" "echo y | @ 2>errors | cat >answer"
  assert_screen '^ +touch made$'
  [[ ! -e made ]]
  answer y
  [[ -e made ]]
  assert_matches "$(<answer)" $'^tool ran: [^\n]*$'

  # Approval works in a substitution, and in a script that has a terminal.
  clear_terminal
  printf 'eval "$(cc-shell init %s)"\nask "$2"\n' "$SHELL_NAME" >"$SANDBOX/script"
  translate "$SANDBOX/script"
  request "$(bash_tool 'touch first')" 'answer=$(@)'
  answer y
  request "$(bash_tool 'touch second')" "$SHELL_NAME $SANDBOX/script @"
  answer y
  assert_equal "$(echo *)" "answer errors first made second"
}

# bats test_tags=zsh
@test "keys that were typed before the prompt approve nothing" {
  start_terminal
  run_command "ask %wait $SANDBOX/gate >/dev/null 2>&1 </dev/null & await gate.waiting"
  start_command "ask '$(bash_tool 'touch made')'"
  wait_for_screen 'earlier question'
  press y Enter a Enter y
  open_gate
  wait_for_last_line 'Allow\?'
  press n
  wait_for_last_line '\[0\]> \? y a y$'
  [[ ! -e made ]]
}

# bats test_tags=zsh
@test "Enter, Escape and Ctrl+D mean no" {
  start_terminal
  for key in Enter Escape C-d; do
    request "$(bash_tool 'touch made')"
    answer "$key"
  done
  [[ ! -e made ]]
}

# bats test_tags=zsh
@test "a command that is typed at the prompt by mistake approves nothing" {
  start_terminal
  request "$(bash_tool 'touch made')"
  type_line "yarn add a"
  wait_for_last_line 'then Enter'
  answer n
  [[ ! -e made ]]
}

# bats test_tags=zsh
@test "in the background a tool that needs approval is denied" {
  start_terminal
  run_command "ask '$(bash_tool 'touch made')' >answer 2>errors & wait"
  assert_matches "$(<errors)" 'Bash.*--allow'
  assert_matches "$(<answer)" '^tool failed'
  [[ ! -e made ]]
}

# bats test_tags=zsh
@test "the Enter after a y does not reach the shell or the next prompt" {
  start_terminal
  request "$(bash_tool 'touch first')" "@; ask '$(bash_tool 'touch second')'"
  press y Enter
  wait_for_screen '^ +touch second$'
  wait_for_last_line 'Allow\?.*:$'
  answer y
  assert_equal "$(echo *)" "first second"
}

# bats test_tags=zsh
@test "a multiple-choice question is shown, and takes a number or free words" {
  local options='[{"label":"Red","description":"warm"},{"label":"Blue","description":"cool"}]'
  local call="%tool AskUserQuestion {\"questions\":[{\"question\":\"Which?\",\"header\":\"Colour\",\"multiSelect\":false,\"options\":$options}]}"
  start_terminal 200 30
  request "$call" @ 'own words:$'
  assert_contains "$(screen_text)" $'Which?\n  1. Red: warm\n  2. Blue: cool\n'
  answer 2 Enter
  assert_screen 'tool ran.*Which\?.*=.*Blue'
  request "$call" @ 'own words:$'
  answer green Enter
  assert_screen 'tool ran.*Which\?.*=.*green'
}

# bats test_tags=zsh
@test "a prompt is withdrawn when the time is up, or claude or the helper dies" {
  start_terminal
  run_command "stty -g >$SANDBOX/before; echo \$CC_PID >$SANDBOX/helper.pid"
  request "$(bash_tool 'touch made')"
  kill -KILL "$(claude_pid 1)"
  wait_for_prompt 1
  request "$(bash_tool 'touch made')"
  kill -KILL "$(pid_of helper)"
  wait_for_prompt 1
  run_command "cc_open; ask --timeout 2 '$(bash_tool 'touch made')'" 124
  run_command "stty -g >$SANDBOX/after"
  cmp "$SANDBOX/before" "$SANDBOX/after"
  [[ ! -e made ]]
}

# bats test_tags=zsh,fish,bash3
@test "with no terminal the tool is denied, and stderr names it and --allow" {
  run_script 'ask "$1"' "$(bash_tool 'touch made')"
  assert_matches "$output" '^tool failed'
  assert_equal "$(count_in "$stderr" 'Bash.*--allow')" 1
  [[ ! -e made ]]
}

# bats test_tags=bash,old-shells
@test "a subshell's later question can prompt too, also with piped input" {
  start_terminal
  request "$(bash_tool 'touch made')" 'echo data | { ask -n /status >/dev/null; @; } | cat'
  answer y
  [[ -e made ]]
}

# bats test_tags=zsh
@test "a command that is longer than the screen is shown from its start, and Space pages on" {
  start_terminal 80 24
  request "$(bash_tool "touch made; $(printf ': filler; %.0s' {1..250})echo last")"
  assert_screen 'THERE IS MORE'
  assert_screen '^ +touch made'
  refute_screen 'last$'
  press Space
  wait_for_screen 'the end'
  assert_screen 'last$'
  answer y
  [[ -e made ]]
}

@test "t takes a reason that is typed at once, with corrections, and denies" {
  start_terminal
  request "$(bash_tool 'touch made')"
  press t
  wait_for_last_line '^Tell claude:'
  type_text "don't wrong"
  press C-w
  type_text 'yet'
  answer Enter
  assert_screen "They said: don't yet"
  [[ ! -e made ]]
}
