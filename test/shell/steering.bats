# bats file_tags=thorough
load helpers
load lifecycle

# ask_with_tool [FORM]      Its command runs until the gate is open. @ stands for the ask.
ask_with_tool() {
  printf %s "$(bash_tool "await ${GATE:-gate}")" >"$SANDBOX/question"
  local form=${1:-@}
  start_command "${form/@/ask --allow \"Bash(await:*)\" \"\$(<$SANDBOX/question)\"}"
  wait_for_last_line 'type to steer'
}

# bats test_tags=real,all-shells,old-shells
@test "a line goes to claude and never to the shell, Esc interrupts, and unsent words wait on the command line" {
  start_terminal
  run_command 'stty -g >before'
  ask_with_tool
  type_text 'touch the other file too'
  wait_for_screen '^> touch the other file too$'
  press Enter
  wait_for_screen 'next for claude'
  open_gate
  wait_for_prompt 0
  assert_screen '^echo: touch the other file too$'
  refute_screen 'next for claude|steer'

  GATE=never ask_with_tool 'echo data | @'
  type_text "it's > made"
  wait_for_screen "^> it's > made$"
  press Escape
  if [[ $SHELL_ENTRY == bash3 ]]; then wait_for_prompt && press Up; fi
  wait_for_last_line "\]> (\? it's|ask 'it.*) > made'?$"
  assert_screen 'await never → interrupted$'
  press Enter
  wait_for_screen "echo: it's > made$"
  run_command 'stty -g >after; echo "<$CC_STATUS>"'
  assert_screen '^<sonnet [0-9]+% \$0\.0[0-9]>$'
  assert_equal "$(<after)" "$(<before)"
  [[ ! -e other && ! -e made ]]
}

# bats test_tags=all-shells
@test "words that are being typed never answer an approval" {
  start_terminal
  ask_with_tool
  type_line "$(bash_tool 'touch made')"
  type_text 'make it '
  wait_for_screen '^> make it$'
  open_gate
  wait_for_last_line 'then Enter:$'
  type_text a
  wait_for_last_line 'then Enter: a$'
  type_line ' copy'
  wait_for_last_line 'then Enter:$'
  press n
  wait_for_screen '^echo: make it a copy$'
  wait_for_prompt 0
  [[ ! -e made ]]
}

# bats test_tags=zsh
@test "a sentence that begins as an approval appears goes to claude, though its first letter is a choice" {
  sandbox_export 'CC_SHELL_TEST_TIMERS={"typingPause":20000}'
  start_terminal
  start_command "ask '$(bash_tool 'touch made')'"
  wait_for_last_line 'why not:$'
  type_text a
  wait_for_last_line 'why not: a$'
  type_text 'lso this'
  wait_for_screen '^> also this$'
  press Enter
  wait_for_last_line 'then Enter:$'
  type_line n
  wait_for_screen '^echo: also this$'
  [[ ! -e made ]]
}

# bats test_tags=zsh,bash,fish
@test "typing shows below an answer that is in mid-line, and a helper that is killed gives the terminal and the words back" {
  start_terminal
  run_command 'stty -g >before'
  GATE=first ask_with_tool
  type_line "%pause $SANDBOX/answer"
  wait_for_screen 'next for claude'
  open_gate first
  wait_at_gate answer
  type_text 'and then'
  wait_for_last_line '^> and then$'
  assert_screen '^before$'
  terminal resize-window -x 40
  type_text ' a line that is longer than the window has become'
  wait_for_last_line '^> ….*become$'
  press C-u
  type_text 'and then'
  wait_for_last_line '^> and then$'
  refute_screen longer
  kill -KILL "$(cat "$SANDBOX"/run/cc-shell.*/pid)"
  wait_for_last_line '\]> \? and then$'
  press C-u
  run_command 'stty -g >after'
  assert_equal "$(<after)" "$(<before)"
}

# bats test_tags=zsh,fish
@test "the REPL takes steering too, and sends what ! has run with the next question, masked" {
  start_terminal
  start_command 'ask --allow "Bash(await:*)"'
  wait_for_last_line '^>$'
  type_line '!echo out-$(expr 40 + 2) API_TOKEN=$(expr 12345678 + 1)abcdef; exit 3'
  wait_for_screen '^out-42 '
  wait_for_last_line '^>$'
  type_line ' !echo private-$(expr 3 + 4)'
  wait_for_screen '^private-7$'
  wait_for_last_line '^>$'
  assert_equal "$(api_request_count)" 0
  type_line "$(bash_tool 'await gate')"
  wait_for_last_line 'type to steer'
  assert_matches "$(last_request)" 'Exit status: 3.*out-42 API_TOKEN=\[masked\]'
  assert_equal "$(requests_with private-)" 0
  type_text 'half'
  wait_for_screen 'Enter sends it'
  open_gate
  wait_for_screen '^tool ran'
  wait_until not screen_matches 'Enter sends it'
  type_line ' and whole'
  wait_for_screen '^echo: half and whole$'
  assert_equal "$(last_request | grep -o out-42 | wc -l | tr -d ' ')" 1
}
