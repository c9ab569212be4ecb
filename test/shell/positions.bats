load helpers

# first_question CODE: CODE asks "first" and prints the answer; the shell's next question must follow it.
first_question() {
  run_script "$1"$'\nask %history'
  assert_output "echo: first" '["first","%history"]'
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=real,all-shells
@test "three questions share one claude and one conversation, and each sets REPLY" {
  run_script <<'EOF'
ask one; echo "[$REPLY]"
ask two words >/dev/null; echo "[$REPLY]"
ask %history
EOF
  assert_status 0
  assert_output "echo: one" "[echo: one]" "[echo: two words]" '["one","two words","%history"]'
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=all-shells,old-shells
@test "the first question can stand in a command substitution" { first_question 'y=$(ask first); echo "$y"'; }
# bats test_tags=all-shells,old-shells
@test "the first question can stand at the end of a pipeline" { first_question 'echo first | ask'; }
# bats test_tags=bash
@test "the first question can stand at the start of a pipeline" { first_question 'ask first | cat'; }
# bats test_tags=bash
@test "the first question can stand in a subshell" { first_question '( ask first )'; }
# bats test_tags=bash
@test "the first question can stand in the background" { first_question 'ask first & wait $!'; }
# bats test_tags=bash
@test "the first question can stand in a process substitution" { first_question 'cat <(ask first)'; }
# bats test_tags=bash
@test "the first question can stand three subshells deep" { first_question '( echo "$(ask first | cat)" ) | cat'; }
# bats test_tags=old-shells
@test "a question in a trap has its own status, not that of the command before the trap" {
  run_script 'trap '\''ask one; echo "status $?"'\'' ERR; false'
  assert_output "echo: one" "status 0"
}

# bats test_tags=old-shells
@test "the first question can stand in a trap" { first_question 'trap "ask first" USR1; kill -USR1 $$'; }

# bats test_tags=zsh,bash,bash3,old-shells
@test "a question leaves the user's descriptors and a parent's REPLY alone, and can stand in an EXIT trap" {
  run_script <<'EOF'
exec 5>five 6>six 7>seven 8>eight 9>nine
echo one | ask
for fd in 5 6 7 8 9; do eval "echo $fd >&$fd"; done
ask two >&9
cat five six seven eight nine
( ask three >/dev/null; echo "$REPLY" ); echo "$REPLY"
trap "ask %history" EXIT; ask four; exit 7
EOF
  assert_status 7
  assert_output "echo: one" 5 6 7 8 9 "echo: two" "echo: three" "echo: two" "echo: four" \
    '["one","two","three","four","%history"]'
}

# bats test_tags=bash,fish,bash3
@test "one ask can be piped into another, and a third" {
  run_script 'ask a | ask b | ask c; ask %history'
  assert_contains "${lines[*]}" "<stdin> echo: <stdin> echo: a </stdin> b </stdin> c"
  assert_equal "$(json_field "${lines[-1]}" length)" 4
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=real,zsh,bash,bash3,old-shells
@test "background questions and pipelines each get their own stdin and answer, and a bare wait returns" {
  run_script <<'EOF'
for n in 1 2 3 4 5 6; do ask "question $n" >$n & done
wait
cat 1 2 3 4 5 6
ask %history
for n in {1..20}; do echo "input $n" | ask >$n & done; wait; cat {1..20}
EOF
  assert_equal "${lines[*]:0:6}" "$(echo "echo: question "{1..6})"
  assert_equal "$(json_field "${lines[6]}" length)" 7
  assert_equal "${lines[*]:7}" "$(echo "echo: input "{1..20})"
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=real,bash,fish,bash3
@test "a reader that goes away ends the turn and does not spoil the next" {
  run_script <<'EOF'
ask one
ask --stream %words 100000 20 | head -c 2; echo
ask '%say "next"'
ask %history
EOF
  assert_equal "${lines[*]:0:3}" "echo: one w0 next"
  assert_equal "$(json_field "${lines[3]}" 0)" one
  assert_stderr ""
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "a reader that is gone does not end the shell, and a closed stdout is a failure, with or without a trap" {
  run_script <<'EOF'
ask %words 50000 | true
ask %words 50000 > >(true)
ask closed >&- 2>/dev/null
ask both closed >&- 2>&-
ask --nonsense 2>&-
ask quiet 2>&-
ask no input <&-
{ ask one >&-; echo $?; trap : INT; ask two >&-; echo $?; } 2>/dev/null
EOF
  assert_output "echo: quiet" "echo: no input" 1 1
  assert_stderr ""
}

# bats test_tags=bash
@test "a reader that is slow holds up no other question" {
  run_script <<'EOF'
ask %words 30000 | { head -c 1 >started; until [ -e done ]; do sleep 0.05; done; tail -c 8; } &
until [ -s started ]; do sleep 0.05; done
ask meanwhile
: >done; wait
EOF
  assert_output "echo: meanwhile" "w29999 "
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "at a prompt, every position joins the one conversation with no job message" {
  start_terminal
  run_command 'echo one | ask' 0
  run_command 'y=$(ask two); ( ask three ); ask four | cat' 0
  run_command 'ask %history' 0
  assert_screen '^\["one","two","three","four","%history"\]$'
  refute_screen '\[[0-9]+\][-+ ]'
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "at a prompt, keys typed during a question reach the shell afterwards" {
  start_terminal
  start_command 'ask %wait $SANDBOX/gate2'
  wait_at_gate gate2
  type_line 'echo "ahead $((6 * 7))"'
  open_gate gate2
  wait_for_screen 'ahead 42$'
  wait_for_prompt 0
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "at a prompt, a background question leaves the terminal's input alone" {
  start_terminal
  run_command 'ask %wait $SANDBOX/gate3 >answer &'
  wait_at_gate gate3
  run_command 'echo "typed $((6 * 7))"' 0
  assert_screen '^typed 42$'
  # It ends while the terminal has other modes than the prompt's, in which it began.
  start_command wait
  open_gate gate3
  wait_for_prompt 0
  assert_equal "$(<answer)" released
  refute_screen 'Stopped|suspended'
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "at a prompt, a bare ask in the background is a usage error and opens no REPL" {
  start_terminal
  run_command 'ask & wait $!' 2
  refute_screen 'Stopped|suspended'
}
