# bats file_tags=thorough
# The harness fails a test that leaves a process or a runtime file for two seconds; these end shells in every way.
load helpers

has_runtime_files() { compgen -G "$SANDBOX/run/cc-shell*" >/dev/null; }

# kill_shell_after CODE: a subshell outlives the shell and holds its descriptors, so no end of file announces the death.
kill_shell_after() {
  start_script "$1"$'\n{ until [ -e "$SANDBOX/work/end" ]; do sleep 0.05; done; } &\necho "ready $CC_PID"; wait'
  wait_for_stdout '^ready'
  kill -KILL "$(script_pid)"
  finish_script
  wait_until is_gone "${lines[-1]#ready }"
  touch end
}

# bats test_tags=old-shells
@test "kill -9 of a shell that never asked leaves nothing" { kill_shell_after :; }

# bats test_tags=real,zsh
@test "kill -9 of a shell that asked leaves nothing" { kill_shell_after 'ask one'; }

# bats test_tags=real,zsh,fish,bash3
@test "kill -9 of a shell while a tool runs leaves nothing" {
  start_script 'CLAUDE_ALLOWED_TOOLS=Bash ask "%tool Bash {\"command\":\"touch running; sleep 600\"}"'
  wait_until test -e running
  kill -KILL "$(script_pid)"
  finish_script
  assert_status 137
}

# bats test_tags=zsh
@test "kill -9 of a script's whole process group leaves nothing" {
  start_script 'ask one; sleep 600'
  wait_for_stdout one
  kill -KILL -- "-$(script_pid)"
  finish_script
  assert_status 137
}

# bats test_tags=zsh
@test "exit leaves nothing, even of a claude that ignores TERM and has children" {
  run_script 'ask %ignore-term %orphan %words 1'
  assert_output "w0 "
}

# bats test_tags=zsh,fish,bash3
@test "exit leaves nothing when the helper had been killed" {
  run_script 'ask one; kill -KILL $CC_PID'
  assert_output "echo: one"
}

# bats test_tags=zsh
@test "a script's reader sees the end of its output as soon as the script ends" {
  run_bare_script 'y=$($SHELL_NAME -c "$1" 2>&1); echo "$y"' 'eval "$(cc-shell init $SHELL_NAME)"; ask one'
  assert_output "echo: one"
}

# bats test_tags=old-shells
@test "exec of another shell ends the helper though the pid lives on, and exit works the first time" {
  start_terminal
  for question in : 'ask one'; do
    run_command "$question; echo \$CC_PID >helper; echo \$CC_SHELL_SOCKET >socket" 0
    run_command "exec $SHELL_NAME"
    wait_until is_gone "$(<helper)"
    wait_until not test -e "$(dirname "$(<socket)")"
  done
  is_gone "$(claude_pid 1)"
  run_command 'ask %history' 0
  assert_screen '^\["%history"\]$'

  # Exit at a prompt works the first time, with no word about jobs.
  clear_terminal
  local shell
  shell=$(terminal_pid)
  type_line exit
  wait_until is_gone "$shell"
  refute_screen 'jobs|SIGHUP'
}

@test "closing the terminal of a shell that never asked leaves nothing" {
  start_terminal
  wait_until has_runtime_files
  close_terminal
}

# bats test_tags=real,all-shells,old-shells
@test "closing the terminal in mid-answer leaves nothing" {
  start_terminal
  start_command 'ask %pause $SANDBOX/gate'
  wait_for_screen '^before'
  close_terminal
}

# bats test_tags=zsh
@test "closing the terminal while Node starts leaves nothing" {
  mkdir slow
  echo 'require("node:fs").writeFileSync(`${process.env.SANDBOX}/started`, ""); setInterval(() => {}, 1000);' >slow/start.cjs
  printf '#!/bin/sh\nexec "%s" "%s"\n' "$TEST_NODE" "$PWD/slow/start.cjs" >slow/node
  chmod +x slow/node
  RC_LOAD='PATH=$SANDBOX/work/slow:$PATH; source "$REPO/shell/cc-shell.$SHELL_NAME"' start_terminal
  start_command 'ask one'
  wait_until test -e "$SANDBOX/started"
  close_terminal
}
