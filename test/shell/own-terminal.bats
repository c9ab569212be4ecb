# Terminal.app and iTerm2 ask before they close a window whose terminal has more on it than the shell.
load helpers

shell_is_alone() { [[ $(ps -o pid= -t "$(terminal display-message -p '#{pane_tty}')" | xargs) == "$(terminal_pid)" ]]; }

# bats test_tags=old-shells
@test "at a prompt the shell is alone on its terminal, and a kill of its group leaves nothing" {
  # Neither may keep the coprocess from starting.
  sandbox_export PERL5OPT=-MNo::Such::Module LC_PAPER=no_SUCH.locale
  start_terminal
  wait_until shell_is_alone
  run_command 'first=$CC_PID; ask one && [ $CC_PID = $first ]' 0
  wait_until shell_is_alone
  # One that starts at a prompt, under job control.
  run_command 'cc_close; ask --json /status >status; grep -q helper_pid.:$CC_PID status' 0
  wait_until shell_is_alone
  kill -KILL -- "-$(terminal_pid)"
}

# bats test_tags=thorough
@test "without perl the coprocess stays on the terminal, and works" {
  RC_LOAD='eval "$(cc-shell init $SHELL_NAME | sed s,/usr/bin/perl,/no/perl,g)"' start_terminal
  run_command 'first=$CC_PID; ask one && [ $CC_PID = $first ]' 0
  not shell_is_alone
}
