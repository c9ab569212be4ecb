# bats file_tags=thorough,fish,bash3
# The shells that run the client for each question, and whose helper the client starts.
load helpers
load lifecycle

@test "loading prints nothing, reads no stdin, starts no Node and makes no file, and may be repeated" {
  rm "$SANDBOX/bin/node"
  script_tool node "echo started >>\"\$SANDBOX/node-starts\"; exec '$TEST_NODE' \"\$@\""
  echo unread >input
  SCRIPT_STDIN=input run_script 'echo "status $?"; cat; ls "$XDG_RUNTIME_DIR" | grep cc-shell; cc_close'
  assert_output "status 0" unread
  assert_stderr ""
  start_terminal
  run_command 'cd ..'
  [[ ! -e $SANDBOX/node-starts ]]

  # After the first question, the Node behind a shim is run directly.
  run_script 'ask one; eval "$(cc-shell init $SHELL_NAME)"; ask two; ask three; ask %history'
  assert_output "echo: "{one,two,three} '["one","two","three","%history"]'
  assert_equal "$(count_in "$(<"$SANDBOX/node-starts")" started) $(claude_start_count)" "2 1"
}

@test "a helper that was killed, terminated or stopped is replaced without a word" {
  sandbox_export 'CC_SHELL_TEST_TIMERS={"accept":1500}'
  run_script 'ask one; kill -KILL $CC_PID; ask two; kill -TERM $CC_PID; ask three; kill -STOP $CC_PID; ask %history'
  assert_output "echo: "{one,two,three} '["one","two","three","%history"]'
  assert_stderr ""
}

@test "a helper that dies in mid-answer fails that question, which is not sent again" {
  start_script 'cc_open; echo $CC_PID >helper; ask %wait "$SANDBOX/gate"; echo "status $?"; ask --once next'
  wait_at_gate
  kill -KILL "$(<helper)"
  finish_script
  assert_output "status 1" "echo: next"
  assert_contains "$stderr" "not sent again"
  assert_equal "$(requests_with %wait)" 1
}

@test "at a prompt the shell is alone on its terminal, and after exec its helper ends" {
  start_terminal
  run_command 'ask one; echo $CC_PID >helper' 0
  alone() { [[ $(ps -o pid= -o stat= -t "$(terminal display-message -p '#{pane_tty}')" | grep -cv Z) == 1 ]]; }
  wait_until alone
  run_command "exec $SHELL_NAME"
  wait_until is_gone "$(<helper)"
  run_command 'ask %history' 0
  assert_screen '^\["%history"\]$'
}

@test "after an upgrade in place the next question gets a new helper, and the same conversation" {
  mkdir package
  cp -R "$REPO"/{bin,dist,shell,package.json} package
  run_bare_script <<'EOF'
export PATH="$PWD/package/bin:$PATH"
eval "$(cc-shell init $SHELL_NAME)"
ask one; old=$CC_PID
cp -R package new; rm -r package; mv new package
ask %history; state-of $old
EOF
  assert_output "echo: one" '["one","%history"]' gone
  assert_stderr ""
}

@test "when the runtime directory is deleted, the conversation goes on with one helper" {
  run_script 'ask one; old=$CC_PID; rm -r "$XDG_RUNTIME_DIR"/cc-shell.*; ask %history; test $old = $CC_PID || await-exit $old'
  assert_output "echo: one" '["one","%history"]'
  assert_stderr ""
}

@test "the helper holds no descriptor of the shell's, however high its number" {
  mkfifo pipe
  script_tool read-pipe 'cat pipe; touch "$SANDBOX/ended"'
  run_script 'sh -c "read-pipe &"; ask one 60>pipe; await ended'
  assert_output "echo: one"
}
