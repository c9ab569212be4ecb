# bats file_tags=thorough
load helpers
load lifecycle

LOSE_HELPER='ask one; kill -KILL "$CC_PID"; await-exit "$CC_PID"'
# Root can write anywhere, so something else is put in the directory's place.
LOSE_DIRECTORY='directory=${CC_SHELL_SOCKET%/*}; rm -rf "$directory"; : >"$directory"; trap "rm -f $directory" EXIT'

# bats test_tags=real,old-shells
@test "subshells that find no helper are answered in the conversation, and ask says so once" {
  run_script "$LOSE_HELPER"'
echo "$(ask two)"
(echo three | ask)
(ask --no-such-option 2>/dev/null); echo $?
ask %history'
  assert_output "echo: one" "echo: two" "echo: three" 2 '["one","two","three","%history"]'
  assert_equal "$(count_in "$stderr" .) $(count_in "$stderr" 'no helper')" "1 1"
}

# bats test_tags=old-shells
@test "Ctrl+C ends a question that found no helper, and its claude" {
  start_script "$LOSE_HELPER"'; (ask %wait "$SANDBOX/gate"); echo went on'
  wait_at_gate
  interrupt_script
  finish_script
  assert_status 130
  assert_output "echo: one"
  wait_until is_gone "$(claude_pid)"
}

# bats test_tags=zsh
@test "approval works for a question that found no helper" {
  start_terminal
  run_command "$LOSE_HELPER"
  start_command "(ask '$(bash_tool 'touch made')')"
  wait_for_last_line 'Allow\?'
  press y
  wait_for_prompt 0
  [[ -e made ]]
}

# bats test_tags=old-shells
@test "with no runtime directory the conversation goes on, and ask says so once" {
  run_script "ask one; $LOSE_DIRECTORY"'
ask two; echo "$REPLY"
echo "$(ask three)"
ask %history'
  assert_output "echo: one" "echo: two" "echo: two" "echo: three" '["one","two","three","%history"]'
  assert_equal "$(count_in "$stderr" .) $(count_in "$stderr" 'no helper')" "1 1"
}

# bats test_tags=zsh
@test "a runtime directory that was deleted is made again for the same claude, and one that never existed is passed over" {
  run_script 'ask one; rm -rf "$XDG_RUNTIME_DIR"/*; ask two; (ask %history)'
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
  assert_equal "$(claude_start_count)" 1

  sandbox_export "XDG_RUNTIME_DIR=$SANDBOX/missing"
  run_script 'ask one; (ask %history)'
  assert_output "echo: one" '["one","%history"]'
  assert_stderr ""
}

# bats test_tags=zsh
@test "a missing Node is a plain error" {
  mkdir bare
  ln -s "$SANDBOX/bin/$SHELL_NAME" bare/
  run_bare_script 'PATH=$PWD/bare; source "$REPO/shell/cc-shell.$SHELL_NAME"; ask one; echo "status $?"'
  assert_output "status 1"
  assert_matches "$stderr" $'^ask: Node was not found[^\n]*$'
}
