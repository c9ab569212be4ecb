# bats file_tags=old-bash
load helpers

# first_question CODE: CODE asks "first" and prints the answer; the shell's next question must follow it.
first_question() {
  run_script "$1"$'\nask %history'
  assert_output "echo: first" '["first","%history"]'
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=real,old-zsh,old-claude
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

# bats test_tags=old-zsh
@test "the first question can stand in a command substitution" { first_question 'y=$(ask first); echo "$y"'; }
# bats test_tags=old-zsh
@test "the first question can stand at the end of a pipeline" { first_question 'echo first | ask'; }
@test "the first question can stand at the start of a pipeline" { first_question 'ask first | cat'; }
@test "the first question can stand in a subshell" { first_question '( ask first )'; }
@test "the first question can stand in the background" { first_question 'ask first & wait $!'; }
@test "the first question can stand in a process substitution" { first_question 'cat <(ask first)'; }
# bats test_tags=old-zsh
@test "the first question can stand three subshells deep" { first_question '( echo "$(ask first | cat)" ) | cat'; }
@test "the first question can stand in a trap" { first_question 'trap "ask first" USR1; kill -USR1 $$'; }

@test "a question can stand in an EXIT trap" {
  run_script 'trap "ask %history" EXIT; ask one; exit 7'
  assert_status 7
  assert_output "echo: one" '["one","%history"]'
}

# bats test_tags=real
@test "one ask can be piped into another, and a third" {
  run_script 'ask a | ask b | ask c; ask %history'
  assert_contains "${lines[*]}" "<stdin> echo: <stdin> echo: a </stdin> b </stdin> c"
  assert_equal "$(json_field "${lines[-1]}" length)" 4
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=real,old-zsh
@test "six background questions each get their own answer, and a bare wait returns" {
  run_script <<'EOF'
for n in 1 2 3 4 5 6; do ask "question $n" >$n & done
wait
cat 1 2 3 4 5 6
ask %history
EOF
  assert_equal "${lines[*]:0:6}" "$(echo "echo: question "{1..6})"
  assert_equal "$(json_field "${lines[6]}" length)" 7
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

@test "twenty background pipelines each get their own stdin" {
  run_script 'for n in {1..20}; do echo "input $n" | ask >$n & done; wait; cat {1..20}'
  assert_output "echo: input "{1..20}
  assert_stderr ""
}

@test "a subshell's question leaves the parent's REPLY alone" {
  run_script 'ask one >/dev/null; ( ask two >/dev/null; echo "$REPLY" ); echo "$REPLY"'
  assert_output "echo: two" "echo: one"
}

# bats test_tags=real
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

# bats test_tags=old-zsh
@test "a reader that is gone before the answer, or a closed stdout, does not end the shell" {
  run_script <<'EOF'
ask %words 50000 | true
ask %words 50000 > >(true)
ask closed >&- 2>/dev/null
ask both closed >&- 2>&-
ask --nonsense 2>&-
ask quiet 2>&-
ask no input <&-
EOF
  assert_output "echo: quiet" "echo: no input"
  assert_stderr ""
}

@test "a closed stdout is a failure, with or without a trap" {
  run_script 'ask one >&-; echo $?; trap : INT; ask two >&-; echo $?'
  assert_output 1 1
}

@test "a reader that is slow holds up no other question" {
  run_script <<'EOF'
ask %words 30000 | { head -c 1 >started; until [ -e done ]; do sleep 0.05; done; tail -c 8; } &
until [ -s started ]; do sleep 0.05; done
ask meanwhile
: >done; wait
EOF
  assert_output "echo: meanwhile" "w29999 "
}

# bats test_tags=old-zsh
@test "the descriptors that a user has open stay theirs across a question" {
  run_script <<'EOF'
exec 5>five 6>six 7>seven 8>eight 9>nine
echo one | ask
for fd in 5 6 7 8 9; do eval "echo $fd >&$fd"; done
ask two >&9
cat five six seven eight nine
EOF
  assert_output "echo: one" 5 6 7 8 9 "echo: two"
}

@test "at a prompt, a background question leaves the terminal's input alone" {
  start_terminal
  run_command 'ask %wait $SANDBOX/gate >answer &'
  wait_at_gate
  run_command 'echo "typed $((6 * 7))"' 0
  assert_screen '^typed 42$'
  open_gate
  run_command wait 0
  assert_equal "$(<answer)" released
  refute_screen 'Stopped|suspended'
}

@test "at a prompt, a bare ask in the background is a usage error and opens no REPL" {
  start_terminal
  run_command 'ask & wait $!' 2
  refute_screen 'Stopped|suspended'
}

# bats test_tags=old-zsh
@test "at a prompt, every position joins the one conversation, with no job message" {
  start_terminal
  run_command 'echo one | ask' 0
  run_command 'y=$(ask two); ( ask three ); ask four | cat' 0
  run_command 'ask %history' 0
  assert_screen '^\["one","two","three","four","%history"\]$'
  refute_screen '\[[0-9]+\][-+ ]'
}

@test "at a prompt, keys typed during a question reach the shell afterwards" {
  start_terminal
  start_command 'ask %wait $SANDBOX/gate'
  wait_at_gate
  type_line 'echo "ahead $((6 * 7))"'
  open_gate
  wait_for_screen 'ahead 42$'
}
