load helpers

# bats test_tags=zsh,bash,bash3
@test "a pipe, a file and a here-document are each attached to the question" {
  run_script <<'EOF'
echo "from a file" >file
echo "from a pipe" | ask review
ask review <file
ask review <<<"from a string"
EOF
  assert_matches "$output" 'from a pipe.*review.*from a file.*review.*from a string.*review$'
  assert_stderr ""
}

# bats test_tags=bash
@test "a socket is attached too" {
  cat >on-socket.pl <<'EOF'
use Socket;
socketpair(my $ours, my $theirs, AF_UNIX, SOCK_STREAM, 0) or die;
syswrite $ours, "from a socket\n";
close $ours;
open STDIN, "<&", $theirs;
exec @ARGV;
EOF
  run_bare_script 'perl on-socket.pl $SHELL_NAME -c "$1"' 'eval "$(cc-shell init $SHELL_NAME)"; ask'
  assert_output "echo: from a socket"
}

# bats test_tags=bash
@test "a file is read from where the shell left off, and -n and --no-stdin leave a read loop its input" {
  run_script <<'EOF'
printf "header\nbody\n" >file; { read -r line; ask; } <file
printf "a\nb\n" | while read -r line; do ask -n "$line"; ask --no-stdin "$line$line"; done
EOF
  assert_output "echo: body" "echo: a" "echo: aa" "echo: b" "echo: bb"
}

# bats test_tags=bash,fish,bash3
@test "empty stdin adds nothing, and with no question it is a usage error" {
  run_script 'true | ask one; : >empty; ask two <empty; true | ask; echo $?; ask </dev/null; echo $?; ask ""; echo $?'
  assert_output "echo: one" "echo: two" 2 2 2
  assert_contains "$stderr" "no question"
  assert_equal "$(api_request_count)" 2
}

# bats test_tags=zsh,bash,bash3
@test "on a terminal Ctrl+C says that the input had not ended, and later still stops an answer" {
  sandbox_export 'CC_SHELL_TEST_TIMERS={"stdinSilence":0,"stdinOpen":600000}'
  start_terminal
  # More than the pipes hold, so the helper is reading by the time that the prompt shows.
  start_command '{ yes | head -n 500000; printf "Password: " >/dev/tty; sleep 600; } | ask explain'
  wait_for_last_line '^Password:'
  press C-c
  wait_for_prompt 130
  assert_screen '^Password:'
  assert_screen 'was still waiting for stdin.*-n'
  assert_equal "$(api_request_count)" 0

  start_command '{ yes "" | head -n 500000; echo "%wait $SANDBOX/gate"; } | ask'
  wait_at_gate
  press C-c
  wait_for_prompt 130
  run_command 'ask after' 0
}

@test "endless input is refused once it is too large, and the next questions are unharmed" {
  run_script 'yes | ask --lean what; echo $?; for n in 1 2 3; do echo $n | ask; done'
  assert_output 2 "echo: "{1..3}
  assert_matches "$stderr" $'^[^\n]*half of the model[^\n]*$'
  assert_equal "$(api_request_count)" 3
}

# bats test_tags=bash
@test "the client does not turn echo off again after a password prompt" {
  start_terminal
  run_command 'stty -echo; { yes "" | head -n 500000; stty echo </dev/tty; echo %model; } | cc-shell ask; stty -a >modes'
  assert_contains "$(<modes)" ' echo '
}

# bats test_tags=all-shells
@test "a large pipe, --follow, --if and --each --if work in a pipeline" {
  sandbox_export 'CC_SHELL_TEST_TIMERS={"followQuiet":1}'
  printf '%s\n' '%say "yes"' >a
  printf '%s\n' '%say "no"' >b
  cat >log.sh <<'EOF'
echo '%say "first"'
until [ -s out ]; do sleep 0.02; done
echo '%say "[quiet]"'
EOF
  run_script <<'EOF'
seq 400000 | ask '%say "searched"'
sh log.sh | ask --follow watch >out; cat out
cat a | ask --if is it && echo so
cat b | ask --if is it; echo $?
printf 'b\na\n' | ask --each -j 1 --if -f '{}' is it
EOF
  assert_output searched first so 1 a
  assert_matches "$stderr" $'^[^\n]*400000 lines[^\n]*$'
}

# bats test_tags=all-shells,thorough
@test "with --if, a helper that dies does not pass for a no" {
  start_script <<'EOF'
ask -n /status >/dev/null; echo $CC_PID >helper
ask -n --if "%wait $SANDBOX/gate"; echo $?
EOF
  wait_at_gate
  kill -KILL "$(<helper)"
  finish_script
  assert_output 3
}

# bats test_tags=zsh
@test "with --if, a missing Node does not pass for a no" {
  run_script 'PATH=/nonexistent $commands[cc-shell] ask -n --if is it; echo $?'
  assert_output 3
  assert_contains "$stderr" "Node was not found"
}
