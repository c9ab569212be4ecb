# bats file_tags=thorough
load helpers

# Every child that a process has reaped adds to this count, also a subshell that ran no program.
page_faults_of_children() { cut -d " " -f 11 "/proc/$(terminal_pid)/stat"; }

use_the_prompt() {
  run_command "echo typed"
  run_command "cd .."
  run_command "CLAUDE_MODEL=haiku; false" 1
  type_text "ask half a question"
  wait_for_last_line "question$"
  press C-u
  run_command "cd work"
}

spy_on_node() {
  rm "$SANDBOX/bin/node"
  printf '#!/bin/sh\necho started >>"$SANDBOX/node-starts"\nexec "%s" "$@"\n' "$TEST_NODE" >"$SANDBOX/bin/node"
  chmod +x "$SANDBOX/bin/node"
}

# bats test_tags=old-shells
@test "the shell starts no process at a prompt or a keystroke, before or after a question" {
  [[ $OSTYPE == linux* ]] || skip "only Linux shows what a process has reaped"
  local before
  start_terminal
  for line in ":" "ask hello"; do
    run_command "$line" 0
    before=$(page_faults_of_children)
    use_the_prompt
    assert_equal "$(page_faults_of_children)" "$before"
  done
  run_command ': "$(:)"'
  refute_equal "$(page_faults_of_children)" "$before"
}

# bats test_tags=bash
@test "a plain init and a shell that never asks start no Node" {
  spy_on_node
  start_terminal
  run_command "echo ask me; cd .."
  run_command "asked=1"
  [[ ! -e $SANDBOX/node-starts ]]
  assert_equal "$(sandbox_pids | xargs -n 1 ps -o comm= -p | grep -c node)" 0
  run_command "ask hello" 0
  [[ -e $SANDBOX/node-starts ]]
}
