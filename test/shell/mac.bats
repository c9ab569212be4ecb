# bats file_tags=thorough
load helpers
load lifecycle
load ../support/mac/mac

setup() {
  open_sandbox
  simulate_mac
}

teardown() {
  rm -f "${MAC:-$SANDBOX/mac}/ps-held"
  close_sandbox
}

ps_is_running() { tail -n 1 "$MAC/ps.log" | grep -q begin; }
runs_cat() { ps -o comm= -p "$(sandbox_pids | paste -sd , -)" | grep -Eq '(^|/)cat$'; }

# bats test_tags=bash,fish,bash3
@test "on a Mac, a question on a terminal waits for no ps, and has its status line once ps answers" {
  start_terminal
  run_command "ask one" 0
  touch "$MAC/ps-held"
  start_command "ask %wait $SANDBOX/first"
  wait_until ps_is_running
  touch "$SANDBOX/first"
  wait_for_prompt 0
  run_command "cc-shell ask --join %words 2 200" 0
  assert_screen '^w0 w1'
  rm "$MAC/ps-held"
  start_command "ask %wait $SANDBOX/second"
  wait_for_screen '[0-9]s thinking'
  touch "$SANDBOX/second"
  wait_for_prompt 0
}

# bats test_tags=zsh,bash,bash3
@test "on a Mac, a tool is approved from the foreground and not from the background, with ps and without" {
  start_terminal
  printf %s "$(bash_tool 'touch made')" >question
  for condition in ps-allowed ps-forbidden; do
    touch "$MAC/$condition"
    start_command 'ask "$(<question)"'
    wait_for_last_line 'Allow\?'
    press y
    wait_for_prompt 0
    rm made
    clear_terminal
    run_command "ask -n \"\$(<question)\" >$condition 2>/dev/null &"
    wait_until grep -q 'tool failed' "$condition"
    refute_screen 'Allow\?'
    [[ ! -e made ]]
    run_command wait
  done
}

# bats test_tags=thorough
@test "on a Mac, Ctrl+C while the input is open sends nothing and leaves no cat" {
  mkfifo fifo
  start_terminal
  start_command "ask never-sent <>fifo"
  # More than the FIFOs hold, so it returns only once the helper is reading.
  in_sandbox sh -c 'seq 100000 >fifo'
  runs_cat
  press C-c
  wait_for_prompt 130
  wait_until not runs_cat
  run_command "ask %history" 0
  assert_screen '^\["%history"\]$'
}
