# bats file_tags=real,zsh
load helpers

@test "a terminal gets text as it is written and only once, and progress unless -q is given" {
  start_terminal
  start_command 'ask %pause $SANDBOX/gate'
  wait_for_screen '^before$'
  open_gate
  wait_for_prompt 0
  assert_equal "$(screen_below_first_prompt)" $'before after\n[0]>'

  echo '%tool Bash {"command":"echo hi"}' >question
  run_command 'ask -q <question' 0
  assert_screen 'tool ran'
  refute_screen 'Bash'
  run_command 'ask <question >answer' 0
  assert_screen 'Bash.*echo hi'
  assert_equal "$(<answer)" 'tool ran: "hi"'
}
