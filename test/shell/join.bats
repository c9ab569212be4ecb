load helpers

# bats test_tags=real
@test "--join wakes the helper and asks in the shell's conversation" {
  run_script <<'EOF'
printf '%s\n' one two | xargs -n 1 cc-shell ask -n --join
ask %history
EOF
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

# Before bash 5.2 the waiter's one-second read sets an alarm, which would outlast its exec.
@test "a helper that --join woke outlives a long answer" {
  run_script 'cc-shell ask --join %words 4 400'
  assert_stderr ""
  assert_output "w0 w1 w2 w3 "
}

@test "programs that join at once each get their own answer" {
  run_script "printf '%s\n' a b c | xargs -P 3 -I{} sh -c 'cc-shell ask -n --join {} >{}'; cat a b c; ask --json /status >json"
  assert_output "echo: a" "echo: b" "echo: c"
  assert_equal "$(json_field "$(<json)" turns)" 3
}

@test "--join takes stdin and options, and hands on the status" {
  run_script <<'EOF'
echo piped | cc-shell ask --join "%sees $(printf piped | base64)"
cc-shell ask -m haiku --join %model
cc-shell ask --join %status 400; echo $?
cc-shell ask --join --nonsense; echo $?
cc-shell ask --join what does --join do
EOF
  assert_matches "$output" $'^true\nclaude-haiku[^\n]*\n1\n2\necho: what does --join do$'
}

@test "--join brings its directory, and the settings and environment stay the shell's" {
  mkdir there
  run_script <<'EOF'
CLAUDE_MODEL=haiku CLAUDE_ALLOWED_TOOLS=Bash
export WHOSE=shell
ask one >/dev/null
(cd there && env CLAUDE_MODEL=opus cc-shell ask --join %model)
(cd there && env WHOSE=child cc-shell ask --join '%tool Bash {"command":"echo $WHOSE >whose"}' >/dev/null)
EOF
  assert_contains "$output" claude-haiku
  assert_equal "$(<there/whose)" shell
}

@test "--join sees a setting that an interactive shell changed and has not yet asked with" {
  start_terminal
  run_command "CLAUDE_MODEL=haiku"
  run_command "cc-shell ask --join %model" 0
  assert_screen "^claude-haiku"
}

@test "claude gets the shell's variables, not those that tune the helper, when a program is the first to ask" {
  cat >first.cjs <<'EOF'
const socket = require("node:net").connect(process.env.CC_SHELL_SOCKET);
const command = "echo ${MALLOC_MMAP_THRESHOLD_-unset} $NODE_OPTIONS >seen";
socket.write(JSON.stringify({ id: "1", question: `%tool Bash ${JSON.stringify({ command })}` }) + "\n");
socket.on("data", (data) => String(data).includes('"done"') && socket.destroy());
EOF
  sandbox_export CLAUDE_ALLOWED_TOOLS=Bash NODE_OPTIONS=--no-warnings
  run_script 'cc-shell ask -n --join /status >/dev/null; node first.cjs'
  assert_equal "$(<seen)" "unset --no-warnings"
}

@test "--join says so and fails when the shell is gone" {
  run_script 'echo "$CC_SHELL_SOCKET"'
  sandbox_export "CC_SHELL_SOCKET=$output"
  run_bare_script "cc-shell ask --join hello"
  assert_status 1
  assert_contains "$stderr" "is gone"
  assert_equal "$(claude_start_count)" 0
}

@test "--join below no shell is a usage error" {
  run_bare_script "cc-shell ask --join hello"
  assert_status 2
  assert_contains "$stderr" CC_SHELL_SOCKET
}

@test "--join keeps the conversation when the helper was killed" {
  run_script <<'EOF'
ask one
kill -KILL "$CC_PID"
cc-shell ask --join two
ask %history
EOF
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
}

@test "a nested shell that loads the snippet has its own conversation and socket" {
  printf '%s\n' 'eval "$(cc-shell init $SHELL_NAME)"' "cc-shell ask --join inner" "ask %history" >nested
  run_script 'ask outer; "$SHELL" -f nested; cc-shell ask --join %history'
  assert_output "echo: outer" "echo: inner" '["inner","%history"]' '["outer","%history"]'
}

@test "only the owner can reach the socket, whatever the umask" {
  run_bare_script <<'EOF'
umask 000
eval "$(cc-shell init $SHELL_NAME)"
ask --json /status >json
echo "$CC_SHELL_SOCKET"
ls -ld "${CC_SHELL_SOCKET%/*}" "$CC_SHELL_SOCKET" | cut -c 1-10
EOF
  assert_output "$(json_field "$(<json)" socket)" drwx------ srw-------
}

@test "a long TMPDIR and HOME do not break the socket" {
  local long=$SANDBOX/$(printf 'long%.0s' {1..40})
  mkdir "$long"
  sandbox_unset XDG_RUNTIME_DIR
  sandbox_export "TMPDIR=$long" "HOME=$long"
  run_script 'cc-shell ask --join one; ask %history; [ -S "$CC_SHELL_SOCKET" ]'
  assert_status 0
  assert_output "echo: one" '["one","%history"]'
  assert_stderr ""
}

@test "Ctrl+C interrupts a joined question, and the conversation goes on" {
  start_terminal
  start_command 'cc-shell ask --join %pause $SANDBOX/gate'
  wait_at_gate
  press C-c
  wait_for_prompt 130
  run_command "ask %history" 0
  assert_screen '^\["%pause .*%history"\]'
  assert_equal "$(claude_start_count)" 1
}
