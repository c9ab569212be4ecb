# Imitations of what version managers put on PATH in place of Node. docs/loading.md says what was tried for real.
load helpers

program() {
  mkdir -p "${1%/*}"
  rm -f "$1"
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

# old_node PATH: says that it is Node 16, and can load no module.
old_node() {
  echo 'Object.defineProperty(process, "versions", { value: { node: "16.20.2" } });
require("module").prototype.require = () => process.exit(9);' >"$SANDBOX/old.cjs"
  program "$1" "exec '$TEST_NODE' --require '$SANDBOX/old.cjs' \"\$@\""
}

# forking_shim [NODE_OPTION]: as Volta's, it stays on as the parent of Node.
forking_shim() { program "$SANDBOX/bin/node" "'$TEST_NODE' ${1-} \"\$@\"; exit"; }

# As asdf's: the file .node names a directory's Node.
choosing_shim() {
  program "$SANDBOX/shims/node" '[ -f .node ] || { echo "No version is set" >&2; exit 126; }; read -r node <.node; exec "$node" "$@"'
  sandbox_export "PATH=$SANDBOX/shims:$SANDBOX_PATH"
  old_node "$SANDBOX/old/node"
  mkdir good old
  echo "$TEST_NODE" >good/.node
  echo "$SANDBOX/old/node" >old/.node
}

@test "behind a shim that forks, CC_PID is Node itself, and Ctrl+C, a kill and cc_close work" {
  forking_shim
  start_script <<'EOF'
ask --json /status | grep -c "helper_pid.:$CC_PID"
trap : INT; ask %wait "$SANDBOX/gate"; echo "status $?"
ask one; kill -KILL $CC_PID; ask two
helper=$CC_PID; cc_close; ps -o stat= -p $helper | grep -v Z
EOF
  wait_at_gate
  interrupt_script
  finish_script
  assert_output 1 "status 130" "echo: one" "echo: two"
}

# bats test_tags=thorough,zsh
@test "a wrapper that gives Node options is kept, even one that forks, and its helper goes with it and with the shell" {
  forking_shim --title=wrapped-node
  # The helper puts its pid file back right after it has looked for its shell.
  run_script <<'EOF'
ask one; rm "${CC_SHELL_SOCKET%/*}/pid"; until [ -e "${CC_SHELL_SOCKET%/*}/pid" ]; do sleep 0.05; done
ps -A -o ppid= -o args= | grep -c "^ *$CC_PID wrapped-node"
kill -KILL $CC_PID; ask %history
EOF
  assert_output "echo: one" 1 '["one","%history"]'
}

@test "a shim that chooses by directory is asked where the shell loaded, and where the question is" {
  choosing_shim
  run_bare_script 'cd good; eval "$(cc-shell init $SHELL_NAME)"; cd ../old; (ask one); cc_close; ask two'
  assert_output "echo: one" "echo: two"
  assert_stderr ""
  run_script 'cd good; (ask one)'
  assert_output "echo: one"
  assert_stderr ""
}

# bats test_tags=thorough,bash
@test "a shell with no coprocess, and cc-shell itself, get past a directory that pins an old Node" {
  choosing_shim
  run_bare_script 'cd good; eval "$(cc-shell init bash3)"; cd ../old; ask one; cp ../good/.node ~; cc-shell ask two'
  assert_output "echo: one" "echo: two"
  assert_stderr ""
}

# bats test_tags=thorough,zsh
@test "a shim with no version anywhere is quoted, and one that hangs ends with the terminal" {
  choosing_shim
  run_script 'ask one'
  assert_status 1
  assert_stderr "cc-shell: $SANDBOX/shims/node could not run Node: No version is set"

  program "$SANDBOX/shims/node" 'touch "$SANDBOX/started"; sleep 600'
  start_terminal
  start_command 'ask one'
  wait_until test -e "$SANDBOX/started"
  close_terminal
}

# bats test_tags=zsh
@test "an old Node is named in one line, and the same shell works once a newer one is first on PATH" {
  old_node "$SANDBOX/old/node"
  run_bare_script 'newer=$PATH; PATH=$SANDBOX/old:$PATH; eval "$(cc-shell init $SHELL_NAME)"
ask one; echo "status $?"; PATH=$newer; ask two'
  assert_output "status 1" "echo: two"
  assert_matches "$stderr" $'^cc-shell: this needs Node 20.19 or later, not 16.20.2 at /[^\n]*$'
}

@test "an alias for claude gives its path, and nothing of it is run" {
  mkdir "$SANDBOX_HOME/my tools"
  mv "$SANDBOX/bin/claude" "$SANDBOX_HOME/my tools"
  # Or a search that passed over the alias could reach a real claude.
  program "$SANDBOX_HOME/.local/bin/claude" 'exit 1'
  run_script <<'EOF'
PATH=$SANDBOX/bin
alias claude='~/"my tools"/claude --dangerously-skip-permissions $(: >evaluated)'
ask one
EOF
  assert_output "echo: one"
  refute_contains "$(claude_args)" dangerously
  [[ ! -e evaluated ]]
}
