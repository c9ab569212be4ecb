# bats file_tags=thorough
load helpers
load lifecycle

assert_shell_answers() {
  run_command "ask '%say \"fine\"'" 0
  assert_screen '^fine$'
  assert_one_claude_served
}

@test "Ctrl+Z loses nothing, wherever ask stands" {
  RC_AFTER=CC_SHELL_CONTEXT=never start_terminal # fg fails where nothing was suspended
  local form gate=0
  for form in '@' 'echo data | @' '@ | cat' 'echo "$(@)"' '(@)'; do
    start_command "${form/@/ask %pause $SANDBOX/$((++gate))}"
    wait_at_gate "$gate"
    # It may suspend the question or be ignored. Either way the question can be finished.
    press C-z
    open_gate "$gate"
    wait_for_prompt
    run_command "fg"
    wait_for_screen 'after$'
    assert_shell_answers
    clear_terminal
  done
}

@test "Ctrl+Z during an answer wedges nothing, and Ctrl+C still works after it" {
  start_terminal
  start_command "ask %pause $SANDBOX/gate"
  wait_at_gate
  press C-z
  press C-c
  wait_for_prompt
  open_gate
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

@test "Ctrl+Z while stdin is being read gives the prompt back" {
  start_terminal
  start_command "{ yes | head -n 200000; linger feeder; } | ask what is this"
  pid_of feeder
  press C-z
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

# The system discards Ctrl+Z for the process group of a session's first shell, which the one in a Mac's terminal is not.
start_nested_shell() {
  start_terminal
  run_command "$SHELL_NAME"
}

@test "Ctrl+Z just as an approval comes up changes nothing" {
  # The client stops its group before it is ready, as that key would.
  echo 'if (process.argv[2] === "prompt") require("fs").writeFileSync("stopped", ""), process.kill(0, "SIGTSTP");' >stop.cjs
  sandbox_export "NODE_OPTIONS=--require=$PWD/stop.cjs"
  start_nested_shell
  local form
  for form in '@' 'echo "$(@)"'; do
    start_command "${form/@/ask \'$(bash_tool 'touch made')\'}"
    wait_for_last_line 'Allow\?'
    press y
    wait_for_prompt 0
    rm made stopped
  done
}

# bats test_tags=fish,bash3
@test "Ctrl+Z does nothing to a question that the client asks for the shell" {
  start_nested_shell
  local form gate=0
  for form in '@' 'echo "$(@)"'; do
    start_command "${form/@/ask %pause $SANDBOX/$((++gate))}"
    wait_at_gate "$gate"
    press_suspend_key
    open_gate "$gate"
    wait_for_prompt 0
    assert_screen 'after$'
    clear_terminal
  done
}

@test "fg wakes all that writes to a suspended question, each time" {
  RC_AFTER=CC_SHELL_CONTEXT=never start_terminal
  # That is more than a pipe holds, so ask has begun.
  start_command "sh -c 'yes | head -n 100000; linger feeder; echo last' 2>&1 | ask %say '\"fine\"'"
  local feeder=$(pid_of feeder) round
  is_stopped() { [[ $(ps -o stat= -p "$feeder") == T* ]]; }
  for round in 1 2; do
    press C-z
    wait_until is_stopped
    # On a busy machine zsh can forget which job is the current one, for any function at the end of a pipeline.
    start_command 'fg %1'
    wait_until not is_stopped
  done
  kill "$feeder"
  wait_for_screen '^fine$'
}
