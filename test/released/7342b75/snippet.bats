# bats file_tags=thorough
# A snippet that a user generated with commit 7342b75 goes on working after an upgrade in place.
load ../../shell/helpers
load ../released

setup() {
  open_sandbox
  use_kept_snippet
}

run_with_snippet() { run_bare_script "$RC_LOAD"$'\n'"$(cat)"; }

# bats test_tags=old-shells
@test "questions in any position share one warm claude, and set REPLY and the status" {
  run_with_snippet <<'SCRIPT'
cc_open
ask one; echo "[$REPLY]"
echo two | ask
echo "$(ask three)"
ask --nonsense 2>/dev/null; echo "status $?"
cc-shell ask --join four
ask %history
cc_close
SCRIPT
  assert_output "echo: one" "[echo: one]" "echo: two" "echo: three" "status 2" "echo: four" \
    '["one","two","three","four","%history"]'
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=bash
@test "stdin, a setting that is not exported, and --each arrive" {
  run_with_snippet <<'SCRIPT'
CLAUDE_MODEL=haiku
ask %model
printf 'é\n' | ask what is this
printf 'a\nb\n' | ask --each '%say "done"'
SCRIPT
  assert_matches "$output" $'^claude-haiku[^\n]*\necho: <stdin>\né\n</stdin>\n+what is this\n[^\n]*done\n[^\n]*done$'
  assert_status 0
}

# bats test_tags=old-shells
@test "a subshell that finds no helper is answered in the conversation, with its stdin and its status" {
  run_with_snippet <<'SCRIPT'
ask one
kill -KILL "$CC_PID"
while ps -o stat= -p "$CC_PID" | grep -qv Z; do sleep 0.05; done
(ask two; echo "[$REPLY]")
(echo three | ask)
(ask --nonsense 2>/dev/null); echo "status $?"
ask %history
SCRIPT
  assert_output "echo: one" "echo: two" "[echo: two]" "echo: three" "status 2" '["one","two","three","%history"]'
  assert_contains "$stderr" "no helper"
}

@test "an approval is asked on the terminal and obeyed" {
  start_terminal
  local key
  for key in n y; do
    [[ ! -e $SANDBOX_HOME/made ]]
    start_command "ask '$APPROVED_CALL'"
    wait_for_last_line 'Allow\?'
    press "$key"
    wait_for_prompt 0
  done
  [[ -e $SANDBOX_HOME/made ]]
}

@test "Ctrl+C gives 130, and /fix knows the last command" {
  start_terminal
  start_command 'ask %wait $SANDBOX/gate2'
  wait_at_gate gate2
  press C-c
  wait_for_prompt 130
  run_command 'ls no-such-file'
  start_command 'ask /fix'
  wait_for_screen 'echo: .*exit status [12]'
  wait_for_screen '^(\[0\]> )?ls no-such-file$'
}

@test "completion and Alt+E work, and the REPL is the shell's conversation and leaves REPLY" {
  RC_BEFORE='[[ -z $ZSH_VERSION ]] || { autoload -Uz compinit; compinit -u -D; }' start_terminal
  local line
  for line in 'ask --lean' 'ask /resume' 'cc-shell doctor'; do
    type_text "${line%?}"
    press Tab
    wait_for_last_line "\]> $line\$"
    press C-u
    wait_for_prompt
  done

  type_text '%say "echo made-up"'
  press M-e
  wait_for_last_line '\]> echo made-up$'
  press C-u

  run_command 'ask one' 0
  start_command ask
  wait_for_last_line '^>$'
  type_line two
  wait_for_screen '^echo: two$'
  wait_for_last_line '^>$'
  press C-d
  wait_for_prompt 0
  run_command 'echo "<$REPLY>"; ask %history' 0
  assert_screen '^<echo: two>$'
  assert_screen '^\["one","two","%history"\]$'
}

# bats test_tags=all-shells
@test "follow-ups remember, and -l sends the command before them" {
  start_terminal
  run_command 'echo built; false' 1
  run_command "ask -n -l $(sees 'shell: echo built; false')" 0
  assert_screen '^true$'
  run_command "ask -n $(sees 'shell: echo built; false')" 0
  assert_equal "$(screen_text | grep -c '^true$')" 2
}
