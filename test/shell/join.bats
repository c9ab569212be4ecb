# bats file_tags=thorough
load helpers

# bats test_tags=all-shells,old-shells
@test "--join wakes the helper, which outlives a long answer, and asks in the shell's conversation" {
  # Before bash 5.2 the waiter's one-second read sets an alarm, which would outlast its exec.
  run_script <<'EOF'
printf '%s\n' '"%words 4 400"' two | xargs -n 1 cc-shell ask -n --join
ask %history
EOF
  assert_output "w0 w1 w2 w3 " "echo: two" '["%words 4 400","two","%history"]'
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=zsh
@test "--join sees a setting that the shell has not yet asked with, and Ctrl+C interrupts its question alone" {
  start_terminal
  run_command "CLAUDE_MODEL=haiku"
  run_command "cc-shell ask --join %model" 0
  assert_screen "^claude-haiku"

  start_command 'cc-shell ask --join %pause $SANDBOX/gate'
  wait_at_gate
  press C-c
  wait_for_prompt 130
  run_command "ask %history" 0
  assert_screen '^\["%model","%pause .*%history"\]'
  assert_one_claude_served
}

# bats test_tags=zsh
@test "--join brings its directory but takes the shell's settings and environment, and outlasts a killed helper" {
  mkdir there
  run_script <<'EOF'
CLAUDE_MODEL=haiku CLAUDE_ALLOWED_TOOLS=Bash
export WHOSE=shell
ask one >/dev/null
(cd there && env CLAUDE_MODEL=opus cc-shell ask --join %model)
(cd there && env WHOSE=child cc-shell ask --join '%tool Bash {"command":"echo $WHOSE >whose"}' >/dev/null)
kill -KILL "$CC_PID"
cc-shell ask --join two
ask %history
EOF
  assert_matches "$output" $'^claude-haiku[^\n]*\necho: two\n''\["one","%model","%tool .*","two","%history"\]$'
  assert_equal "$(<there/whose)" shell
}

# bats test_tags=zsh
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

# bats test_tags=zsh
@test "a nested shell that loads the snippet has its own conversation and socket" {
  printf '%s\n' 'eval "$(cc-shell init $SHELL_NAME)"' "cc-shell ask --join inner" "ask %history" >nested
  run_script 'ask outer; "$SHELL" -f nested; cc-shell ask --join %history'
  assert_output "echo: outer" "echo: inner" '["inner","%history"]' '["outer","%history"]'
}

# bats test_tags=zsh
@test "only the owner can reach the socket, whatever the umask, and a long TMPDIR and HOME do not break it" {
  run_bare_script <<'EOF'
umask 000
eval "$(cc-shell init $SHELL_NAME)"
ask --json /status >json
echo "$CC_SHELL_SOCKET"
ls -ld "${CC_SHELL_SOCKET%/*}" "$CC_SHELL_SOCKET" | cut -c 1-10
EOF
  assert_output "$(json_field "$(<json)" socket)" drwx------ srw-------

  local long=$SANDBOX/$(printf 'long%.0s' {1..40})
  mkdir "$long"
  sandbox_unset XDG_RUNTIME_DIR
  sandbox_export "TMPDIR=$long" "HOME=$long"
  run_script 'cc-shell ask --join one; ask %history; [ -S "$CC_SHELL_SOCKET" ]'
  assert_status 0
  assert_output "echo: one" '["one","%history"]'
  assert_stderr ""
}

# bats test_tags=all-shells
@test "at a prompt, a program on the socket gets the shell's exports, and not those of its last question" {
  cat >program.cjs <<'EOF'
const socket = require("node:net").connect(process.env.CC_SHELL_SOCKET);
socket.write(JSON.stringify({ id: 1, question: "%history" }) + "\n");
require("node:readline").createInterface(socket).on("line", (line) => {
  const { type, text, error } = JSON.parse(line);
  if (type === "done") console.log(error ?? text), socket.destroy();
});
EOF
  start_terminal
  run_command "export CLAUDE_CONFIG_DIR=$SANDBOX/mine" 0
  run_command "ask mine" 0
  run_command "CLAUDE_CONFIG_DIR=$SANDBOX/other ask theirs" 0
  wait_until not compgen -G "$SANDBOX/run/cc-shell.*/report"
  run_command "node program.cjs" 0
  assert_screen '^\["mine","%history"\]'
}
