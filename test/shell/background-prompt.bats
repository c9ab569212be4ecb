load helpers

start_gated_job() {
  run_command 'ask --bg %wait $SANDBOX/gate' 0
  wait_at_gate
}

# bash shows an answer at the next prompt, so there we keep asking for one.
shown_at_a_prompt() {
  screen_matches "$1" && return
  [[ $SHELL_NAME == zsh ]] || press Enter
  return 1
}

# bats test_tags=zsh,old-shells
@test "zsh shows the answer above a half-typed line, which keeps its text and its cursor" {
  start_terminal
  start_gated_job
  type_text "echo left right"
  press M-b
  wait_for_last_line "echo left right$"
  open_gate
  wait_for_screen "^released$"
  wait_for_last_line '^\[0\]> echo left right$'
  type_line "middle "
  wait_for_screen "^left middle right$"
}

@test "the prompt stays usable, and an answer waits until the running command has ended" {
  start_terminal
  start_gated_job
  start_command 'touch $SANDBOX/gate; until ask /jobs | grep -q done; do sleep 0.05; done; echo ended; (exit 7)'
  wait_until shown_at_a_prompt "^released$"
  wait_for_prompt 7
  assert_matches "$(screen_text)" $'\nended\n.*\nreleased\n'
  assert_screen '^\[7\]>'
}

# bats test_tags=all-shells,old-shells
@test "cc_on_answer is called once for each job, and the user's REPLY is left alone" {
  RC_AFTER='cc_on_answer() { echo "$1 $2 <$REPLY>" >>hook; }' start_terminal
  run_command 'ask --bg %wait $SANDBOX/gate; ask --bg %status 400; REPLY=mine'
  open_gate
  wait_until shown_at_a_prompt "Error: 400"
  run_command 'echo "reply $REPLY"'
  wait_for_screen "^reply mine$"
  assert_equal "$(<hook)" $'1 0 <released>\n2 1 <>'
}

# bats test_tags=bash
@test "an answer that /wait has printed is not shown again, and Ctrl+C ends a /wait but not its job" {
  RC_AFTER='cc_on_answer() { echo "hook $1"; }' start_terminal
  run_command 'ask --bg one; ask /wait' 0
  run_command 'ask two' 0
  assert_equal "$(screen_text | grep -E '^(echo:|hook)')" $'echo: one\nhook 1\necho: two'

  start_gated_job
  start_command "ask /wait"
  wait_for_screen "waiting for job 2"
  press C-c
  wait_for_prompt 130
  open_gate
  wait_until shown_at_a_prompt "^released$"
}

# bats test_tags=bash
@test "a background job sends no control sequence to the terminal, and never prompts" {
  start_terminal
  printf '%s' '%say "safe\u001b]2;taken\u0007 end"' >question
  run_command 'ask --bg <question'
  wait_until shown_at_a_prompt "^safe.* end$"
  refute_equal "$(terminal display-message -p '#{pane_title}')" taken

  printf '%s' '%tool Bash {"command":"touch made"}' >question
  run_command 'ask --bg <question'
  wait_until shown_at_a_prompt "^tool failed"
  [[ ! -e made ]]
}

# bats test_tags=thorough,all-shells
@test "a helper that was stopped with an answer waiting is woken, and the answer is shown" {
  start_terminal
  start_gated_job
  echo 'touch $SANDBOX/gate; until cc-shell ask --join /jobs | grep -q done; do sleep 0.05; done' >finish
  run_command 'sh finish; kill -STOP $CC_PID'
  wait_for_screen '^released$'
}
