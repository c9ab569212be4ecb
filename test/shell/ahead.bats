# What CC_SHELL_PREWARM=auto, the default, asks of the shells.
load helpers

setup() {
  open_sandbox
  sandbox_export 'CC_SHELL_TEST_TIMERS={"ahead":20}'
}

has_started() { (($(claude_start_count) >= $1)); }
started_with() { grep -q -e "$1" "$SANDBOX/starts.tsv"; }

helper_sleeps() {
  run_command 'echo $CC_SHELL_SOCKET >socket' 0
  local socket=$(<socket)
  [[ ! -S $socket ]] && not compgen -G "${socket%/*}/hint*"
}

# bats test_tags=real,old-shells
@test "a shell pays nothing until it asks, and then a cd starts the claude for there" {
  mkdir "it's there"
  start_terminal
  run_command "cd ..; cd work" 0
  helper_sleeps
  run_command "true && ask one" 0
  run_command "cd it*" 0
  wait_until started_with "it's there.*--await-initialize"
  run_command "true && ask %history" 0
  assert_screen '^\["one","%history"\]'
  assert_equal "$(grep -c "it's there" "$SANDBOX/starts.tsv") $(api_request_count)" "1 2"
}

# bats test_tags=all-shells,old-shells
@test "a new tab gets a claude only if the user has asked lately, and an export replaces it if it must" {
  local marker=$SANDBOX_HOME/.local/state/cc-shell/asking-until
  start_terminal
  run_command "true && ask one" 0
  wait_until has_started 4
  close_terminal
  start_terminal
  wait_until has_started 5
  run_command "export ANTHROPIC_STAGE=x" 0
  wait_until has_started 6
  run_command 'true && ask --json /status >status; grep -q helper_pid.:$CC_PID status' 0
  assert_equal "$(claude_start_count) $(api_request_count)" "6 1"
  close_terminal

  echo $(($(date +%s) - 1)) >"$marker"
  start_terminal
  helper_sleeps
}

# bats test_tags=bash
@test "a script starts nothing ahead, and does not count as asking" {
  run_script 'ask one; cd ..; ask --once "%words 3 50"; ask --once three'
  assert_equal "$(claude_start_count)" 2
  [[ ! -e $SANDBOX_HOME/.local/state/cc-shell/asking-until ]]
}

# bats test_tags=zsh,old-shells
@test "the line is read as it is typed: after a pipe, and for its options, none of which is run" {
  start_terminal
  type_text 'echo "data | ask this'
  wait_for_last_line 'ask this$'
  type_line '"'
  wait_for_screen '^data . ask this$'
  helper_sleeps
  type_text "echo data | ask "
  wait_until has_started 1
  type_text "--lean "
  wait_until started_with --strict-mcp-config
  press C-u
  type_text 'ask -m "$(:>ran)" --once '
  wait_until started_with '--model=$(:>ran).*--no-session-persistence'
  [[ ! -e ran ]]
  assert_equal "$(api_request_count)" 0
}
