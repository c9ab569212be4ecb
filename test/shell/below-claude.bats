load helpers
load lifecycle

@test "below claude the snippet starts nothing" {
  sandbox_export CLAUDECODE=1 CC_SHELL_PREWARM=start
  start_terminal
  run_command 'echo "coprocess [$CC_PID]"'
  assert_screen '^coprocess \[\]$'
  assert_equal "$(ps -A -o ppid= | grep -cw "$(terminal_pid)")" 0
  assert_equal "$(ls "$SANDBOX/run")" ""
  assert_equal "$(claude_start_count)" 0
}

# bats test_tags=real,zsh
@test "an ask in a script that claude's tool runs is answered outside the turn that called it" {
  printf 'eval "$(cc-shell init %s)"\nask -n %%history >inner\n' "$SHELL_NAME" >script
  run_script 'ask one; ask --allow Bash "$1"; ask --json /status | field turns' "$(bash_tool "$SHELL_NAME script")"
  assert_equal "$(<inner)" '["%history"]'
  assert_equal "${lines[2]}" 2
}

# bats test_tags=real-only
@test "the ask that claude's Bash tool copies from the rc file is answered" {
  # claude reads it in a login shell, and /etc/profile may have replaced PATH.
  printf 'PATH=%s\neval "$(cc-shell init %s)"\n' "$SANDBOX_PATH" "$SHELL_NAME" >"$SANDBOX_HOME/.${SHELL_NAME}rc"
  run_script 'ask --allow Bash "$1"' "$(bash_tool 'ask inner question')"
  assert_output 'tool ran: "echo: inner question"'
}
