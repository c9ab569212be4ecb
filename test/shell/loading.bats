load helpers

# bats test_tags=old-shells
@test "loading prints nothing, reads no stdin, and starts neither Node nor claude" {
  rm "$SANDBOX/bin/node"
  printf '#!/bin/sh\necho started >>"$SANDBOX/node-starts"\nexec %q "$@"\n' "$TEST_NODE" >"$SANDBOX/bin/node"
  chmod +x "$SANDBOX/bin/node"
  echo unread >input
  SCRIPT_STDIN=input run_script 'echo "status $?"; cat; cc_close'
  assert_output "status 0" unread
  assert_stderr ""
  not test -e "$SANDBOX/node-starts"
  assert_equal "$(claude_start_count)" 0

  run_script 'for n in 1 2 3; do ask "$n"; done; echo 4 | ask; echo "$(ask 5)"'
  assert_output "echo: "{1..5}
  assert_equal "$(cat "$SANDBOX/node-starts")" started
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "loading works inside a function, and loading again, by eval or from a file, keeps the conversation and the helper" {
  run_bare_script <<'EOF'
load() { eval "$(cc-shell init $SHELL_NAME)"; }
load
ask one; first=$CC_PID
echo piped | ask
eval "$(cc-shell init $SHELL_NAME)"
ask two
cc-shell init $SHELL_NAME >generated; . ./generated
ask %history
[ "$CC_PID" = "$first" ] && echo "same helper"
EOF
  assert_output "echo: one" "echo: piped" "echo: two" '["one","piped","two","%history"]' "same helper"
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

@test "loading again at a prompt adds no second hook" {
  start_terminal
  local hooks='echo "$PROMPT_COMMAND ${precmd_functions[*]} ${preexec_functions[*]}"'
  run_command "$hooks >before; ask one" 0
  run_command ". ~/.${SHELL_NAME}rc" 0
  run_command "$hooks >after; ask %history" 0
  assert_screen '^\["one","%history"\]$'
  assert_equal "$(<after)" "$(<before)"
}

@test "a child shell that loads it has a conversation of its own" {
  run_script <<'EOF'
ask parent
$SHELL_NAME -c 'eval "$(cc-shell init $SHELL_NAME)"; ask %history; cc_close'
ask %history
EOF
  assert_output "echo: parent" '["%history"]' '["parent","%history"]'
}

# bats test_tags=bash,bash3
@test "--cmd gives ask another name, in its help and errors too, and leaves the name ask alone" {
  run_bare_script <<'EOF'
ask() { echo "the user's own"; }
eval "$(cc-shell init $SHELL_NAME --cmd my-ai)"
my-ai hello
ask
my-ai --help | head -1
my-ai --nonsense
EOF
  assert_output "echo: hello" "the user's own" "Usage: my-ai [options] [question...]"
  assert_matches "$stderr" '^my-ai: unknown option --nonsense'
}

# bats test_tags=bash
@test "init refuses a bad name or shell, and prints nothing to evaluate" {
  run_bare_script <<'EOF'
for name in 'a;touch x' '' if cc_close; do cc-shell init $SHELL_NAME --cmd "$name"; echo $?; done
cc-shell init tcsh; echo $?
cc-shell init; echo $?
EOF
  assert_output 2 2 2 2 2 2
  assert_contains "$stderr" "--cmd takes a name"
}

# bats test_tags=bash
@test "--no-keys binds no key" {
  local bindings='bind -X'
  [[ $SHELL_NAME == bash ]] || bindings='bindkey'
  RC_LOAD='eval "$(cc-shell init $SHELL_NAME --no-keys)"' start_terminal
  run_command "$bindings >without; ask hello" 0
  assert_screen '^echo: hello$'
  run_command "eval \"\$(cc-shell init $SHELL_NAME)\"; $bindings >with"
  not grep -E '__cc_|cc-shell' without
  grep -E '__cc_|cc-shell' with
}

@test "a shell that is too old gets one line, and its rc file goes on" {
  local needed="bash 3.2"
  [[ $SHELL_NAME == bash ]] || needed="zsh 5.8"
  run_bare_script <<'EOF'
BASH_VERSION='3.1.23(1)-release' ZSH_VERSION=5.7.1
eval "$(cc-shell init $SHELL_NAME)"
command -v ask || echo "went on"
EOF
  assert_output "went on"
  assert_contains "$stderr" "$needed"
  refute_contains "$stderr" $'\n'
}

# bats test_tags=old-shells
@test "the other shell's snippet gets one line that names the shell it needs" {
  local other=zsh
  [[ $SHELL_NAME == bash ]] || other=bash
  run_bare_script 'eval "$(cc-shell init $1)"; command -v ask || echo "went on"' "$other"
  assert_output "went on"
  assert_contains "$stderr" "needs $other"
  refute_contains "$stderr" $'\n'
}

# bats test_tags=all-shells
@test "the default snippet in shell/ can be sourced by a relative path" {
  run_bare_script 'cd "$REPO/shell"; source ./cc-shell.'"$SHELL_ENTRY"'; cd "$SANDBOX/work"; ask hello'
  assert_output "echo: hello"
  assert_stderr ""
}
