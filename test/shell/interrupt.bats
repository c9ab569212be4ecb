load helpers
load lifecycle

interrupt() {
  press C-c
  wait_for_prompt "${1:-130}"
}

# zsh 5.9 gives an assignment status 2 when any command in its substitution is interrupted, and bash 3.2 gives it 1.
status_after() { if [[ $1 != answer=* ]]; then echo 130; elif is_bash_3_2; then echo 1; else echo '(130|2)'; fi; }

# The one claude answers the next question, and prints nothing else.
assert_same_claude_answers() {
  run_command "clear; ask '%say \"fine\"'" 0
  assert_equal "$(terminal capture-pane -p | grep . | head -n 2)" $'fine\n[0]>'
  assert_one_claude_served
}

# bats test_tags=real,all-shells,old-shells
@test "Ctrl+C before the first token gives 130, and the same claude goes on" {
  start_terminal
  start_command "ask remember-me %wait $SANDBOX/gate"
  wait_at_gate
  interrupt
  assert_same_claude_answers
  run_command "ask $(sees remember-me)" 0
  assert_screen '^true$'
}

# bats test_tags=real,all-shells,old-shells
@test "Ctrl+C mid-answer leaves no output for the next question" {
  start_terminal
  start_command "ask %words 5000 10"
  wait_for_screen 'w5 '
  interrupt
  assert_same_claude_answers
}

# bats test_tags=real,all-shells,old-shells
@test "Ctrl+C at an approval prompt runs nothing, and leaves the terminal as it was" {
  start_terminal
  run_command "stty -g >$SANDBOX/before"
  start_command "ask '$(bash_tool 'touch made')'"
  wait_for_last_line 'Allow\?'
  interrupt
  assert_same_claude_answers
  run_command "stty -g >$SANDBOX/after"
  cmp "$SANDBOX/before" "$SANDBOX/after"
  [[ ! -e made ]]
}

# bats test_tags=real,bash,fish,bash3
@test "Ctrl+C during a tool ends the tool" {
  RC_AFTER=CLAUDE_ALLOWED_TOOLS=Bash start_terminal
  start_command "ask '$(bash_tool 'linger tool')'"
  local tool=$(pid_of tool)
  interrupt
  wait_until is_gone "$tool"
  assert_same_claude_answers
}

# bats test_tags=bash
@test "Ctrl+C while claude starts, or while queued, sends nothing" {
  sandbox_export "MOCK_START_GATE=$SANDBOX/gate"
  start_terminal
  start_command "ask never-sent"
  wait_at_gate
  interrupt
  open_gate
  run_command "ask %history" 0
  assert_screen '^\["%history"\]$'

  # Ctrl+C while queued drops that question and leaves the running one alone.
  run_command "(ask -n %wait $SANDBOX/gate2 >first 2>&1 &)"
  wait_at_gate gate2
  start_command "ask never-sent"
  wait_for_screen 'earlier question'
  interrupt
  open_gate gate2
  wait_until grep -q released first
  assert_same_claude_answers
  assert_equal "$(requests_with never-sent)" 0
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "Ctrl+C works wherever ask stands on the line" {
  start_terminal
  local form gate=0
  for form in 'echo data | @' '@ | cat' 'echo data | @ | cat' 'answer=$(@)' '(@)'; do
    start_command "${form/@/ask %wait $SANDBOX/$((++gate))}"
    wait_at_gate "$gate"
    interrupt "$(status_after "$form")"
  done
  assert_same_claude_answers
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "Ctrl+C in a redirected pipeline leaves the shell's output on the terminal" {
  start_terminal
  start_command "echo data | ask %wait $SANDBOX/gate2 >out 2>errors"
  wait_at_gate gate2
  interrupt
  run_command "echo to-stdout; echo to-stderr >&2" 0
  assert_screen '^to-stdout$'
  assert_screen '^to-stderr$'
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "Ctrl+C ends a for loop, and the rest of the line" {
  start_terminal
  local form gate=0
  for form in '@' 'answer=$(@)' 'echo data | @'; do
    start_command "for i in 1 2; do ${form/@/ask %wait $SANDBOX/$((++gate))}; touch went-on; done; touch went-on"
    wait_at_gate "$gate"
    # bash 3.2 gives status 1 to any loop that is interrupted.
    if is_bash_3_2; then interrupt 1; else interrupt "$(status_after "$form")"; fi
  done
  [[ ! -e went-on ]]
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "Ctrl+C while stdin is still being read sends none of it" {
  start_terminal
  run_command "ask one" 0
  # That is more than a pipe holds, so ask has begun.
  start_command "{ yes never-sent | head -n 50000; linger feeder; } | ask what is this"
  pid_of feeder
  interrupt
  assert_same_claude_answers
  assert_equal "$(requests_with never-sent)" 0
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "Ctrl+C at the prompt, or in another program, leaves the helper and claude alone" {
  start_terminal
  run_command "ask one" 0
  press C-c
  start_command "linger other"
  pid_of other
  interrupt
  assert_same_claude_answers
}

# bats test_tags=thorough,zsh,bash,bash3,old-shells
@test "Ctrl+C ends a script, wherever ask stands in it" {
  local form gate=0
  for form in '@' 'answer=$(@)' 'echo data | @' '@ | cat' '@ || true'; do
    # bash 3.2 goes on whenever a pipeline's first command had ended by itself, as in `echo | sleep 5`.
    [[ $form != 'echo data | @' ]] || ! is_bash_3_2 || continue
    start_script "${form/@/ask %wait $SANDBOX/$((++gate))}; echo went on"
    wait_at_gate "$gate"
    interrupt_script
    finish_script
    assert_equal "$form: $status [$output] [$stderr]" "$form: 130 [] []"
  done
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "killing a background ask interrupts its turn; at Ctrl+C a script's trap runs once, and the script goes on unharmed" {
  start_script <<'EOF'
ask %wait "$SANDBOX/background" &
await background.waiting
kill $!
ask '%say "fine"'

exec 5>five 6>six
trap 'echo trapped; echo 5 >&5; echo 6 >&6' INT
ask %wait "$SANDBOX/gate"; echo "status $?"
three() { (exit 3); return; }
three; echo "a bare return gives $?"
ask '%say "fine"'
EOF
  wait_at_gate
  interrupt_script
  finish_script
  assert_output fine trapped "status 130" "a bare return gives 3" fine
  assert_equal "$(cat five six)" $'5\n6'
  assert_equal "$(claude_start_count)" 1
}

# Ctrl+C in its worst order: the shell has the signal first, and its trap is still running when the children end.
SLOW_TRAP="trap 'await signalled; echo trapped >>traps' INT"
interrupt_shell_first() {
  local child children
  children=$(ps -A -o pid= -o ppid= | awk -v shell="$1" -v helper="$(cat helper.pid)" '$2 == shell && $1 != helper { print $1 }')
  kill -INT "$1"
  for child in $children; do kill -INT "$child" && wait_until is_gone "$child"; done
  touch "$SANDBOX/signalled"
}

# bats test_tags=old-shells
@test "under eval or source, a script with an INT trap gets status 130 and can ask again" {
  local form gate=0
  echo 'ask %wait "$1"' >asks
  for form in 'eval "ask %wait $1"' 'source ./asks "$1"'; do
    rm -f traps "$SANDBOX/signalled"
    start_script "echo \$CC_PID >helper.pid; $SLOW_TRAP; $form"'
      echo "status $?"; ask again; echo "$REPLY"' "$SANDBOX/$((++gate))"
    wait_at_gate "$gate"
    interrupt_shell_first "$(script_pid)"
    finish_script
    assert_output "status 130" "echo: again" "echo: again"
    assert_equal "$(cat traps)" trapped
  done
}

# bats test_tags=old-shells
@test "Ctrl+C in a sourced file ends it, and not the shell" {
  echo 'ask %wait "$SANDBOX/gate"; touch went-on' >asks
  start_terminal
  start_command "source ./asks"
  wait_at_gate
  interrupt
  assert_same_claude_answers
  [[ ! -e went-on ]]

  # Ctrl+C in a pipeline ends the loop of a sourced file.
  echo "for i in 1 2; do echo data | ask %wait $SANDBOX/gate2; touch went-on; done" >loop
  start_command 'source ./loop'
  wait_at_gate gate2
  press C-c
  wait_for_prompt '[1-9][0-9]*'
  [[ ! -e went-on ]]

  # Ctrl+C in a sourced file gives the prompt back, and runs the user's trap once.
  echo 'ask %wait "$SANDBOX/gate3"' >asks
  run_command "echo \$CC_PID >helper.pid; $SLOW_TRAP"
  start_command "source ./asks 2>errors"
  wait_at_gate gate3
  interrupt_shell_first "$(terminal_pid)"
  wait_for_prompt 130
  assert_equal "$(cat traps)" trapped
  assert_same_claude_answers
}

# On Linux the pipe has room for 4,096 bytes of the answer, so the signal comes in the middle of a write.
# bats test_tags=old-shells
@test "Ctrl+C during a write prints no part of the answer twice" {
  start_script <<'EOF'
trap : INT
(await asked; ask -n next >/dev/null; touch "$SANDBOX/behind") &
mkfifo pipe
(trap '' INT; { await drain; tr -d '\0'; } <pipe >received) &
{ head -c 61440 /dev/zero; ask %words 1200; } >pipe
wait
EOF
  wait_until grep -q %words "$API_REQUEST_LOG"
  touch "$SANDBOX/asked"
  wait_until test -e "$SANDBOX/behind"
  interrupt_script
  touch "$SANDBOX/drain"
  finish_script
  assert_matches "[$(grep -o 'w0 w1 ' received)]" '^\[(w0 w1 )?\]$'
}

# bats test_tags=bash
@test "a claude that does not obey is replaced, and the prompt does not wait for that" {
  start_terminal
  run_command "ask one" 0
  start_command "ask %ignore-interrupt %wait $SANDBOX/gate"
  wait_at_gate
  interrupt
  run_command "ask $(sees 'echo: one')" 0
  assert_screen '^true$'
  is_gone "$(claude_pid 1)"
}

# bats test_tags=bash,old-shells
@test "after a question in a prompt hook, Ctrl+C in a builtin leaves the shell alive" {
  start_terminal
  run_command "PROMPT_COMMAND='ask /status >status'" 0
  start_command ": >$SANDBOX/gate.waiting; while :; do :; done"
  wait_at_gate
  interrupt
  assert_contains "$(<status)" Helper
}
