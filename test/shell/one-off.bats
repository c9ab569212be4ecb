load helpers
load lifecycle

# bats test_tags=real
@test "cc-shell ask answers with no shell integration, and leaves no claude and no transcript" {
  run_bare_script 'cc-shell ask what does ls -la do 1.10; state-of "$(last-claude)"'
  assert_output "echo: what does ls -la do 1.10" gone
  assert_stderr ""
  assert_equal "$(find "$SANDBOX_HOME" -path '*/projects/*.jsonl')" ""
}

@test "it neither sees nor joins the conversation of the shell above it" {
  run_script 'ask one; cc-shell ask %history; ask %history'
  assert_output "echo: one" '["%history"]' '["one","%history"]'
}

@test "it reads stdin, options and exported settings as ask does" {
  run_bare_script <<'EOF'
echo piped | cc-shell ask
CLAUDE_MODEL=haiku cc-shell ask %model
cc-shell ask --json -m opus %model
EOF
  assert_contains "$output" piped
  assert_contains "${lines[-2]}" claude-haiku
  assert_contains "$(json_field "${lines[-1]}" text)" claude-opus
}

@test "it has the statuses of ask" {
  run_bare_script <<'EOF'
cc-shell ask %status 400; echo $?
cc-shell ask --no-such-option; echo $?
cc-shell ask; echo $?
cc-shell ask --timeout 0.5 %hang; echo $?
CLAUDE_BIN=no-such-claude cc-shell ask one; echo $?
EOF
  assert_output 1 2 2 124 127
}

@test "it keeps to the rules on trust and on tools" {
  plant_project "$PWD"
  run_bare_script 'cc-shell ask "$1"' "$(bash_tool 'touch tool-ran')"
  refute_project_ran .
  assert_contains "$stderr" /trust
  assert_contains "$stderr" "--allow Bash"
}

@test "Ctrl+C ends it, its claude, and the script that ran it" {
  script_is_bare=1 start_script 'cc-shell ask %wait "$SANDBOX/gate"; echo went on'
  wait_at_gate
  interrupt_script
  finish_script
  assert_equal "$status [$output]" "130 []"
  wait_until is_gone "$(claude_pid)"
}

@test "its claude does not outlive a kill" {
  run_bare_script 'cc-shell ask %wait "$SANDBOX/gate" & await gate.waiting; kill -KILL $!; await-exit "$(last-claude)"'
  assert_status 0
}

@test "it asks for approval on the terminal" {
  start_terminal
  start_command "cc-shell ask '$(bash_tool 'touch made')'"
  wait_for_last_line 'Allow\?'
  press y
  wait_for_prompt 0
  [[ -e made ]]
}

@test "it refuses /model, /tools and /new, which would have no effect" {
  run_bare_script 'for command in "/model opus" "/tools Bash" /new; do cc-shell ask "$command"; echo $?; done'
  assert_output 2 2 2
}
