# bats file_tags=bash
load helpers
load lifecycle

@test "Ctrl+C ends it, its claude, and the script that ran it" {
  script_is_bare=1 start_script 'cc-shell ask %wait "$SANDBOX/gate"; echo went on'
  wait_at_gate
  interrupt_script
  finish_script
  assert_equal "$status [$output]" "130 []"
  wait_until is_gone "$(claude_pid)"
}

@test "it asks for approval on the terminal" {
  start_terminal
  start_command "cc-shell ask '$(bash_tool 'touch made')'"
  wait_for_last_line 'Allow\?'
  press y
  wait_for_prompt 0
  [[ -e made ]]
}
