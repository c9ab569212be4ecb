load helpers

# bats test_tags=all-shells
@test "the question is the words joined by spaces, exactly as the shell hands them over" {
  run_script 'ask 1.10 0x10 1e3 007 true "two  spaces" "" a=b; ask -q true; ask -n 1.10'
  assert_output "echo: 1.10 0x10 1e3 007 true two  spaces  a=b" "echo: true" "echo: 1.10"
}

# bats test_tags=zsh,fish
@test "at a prompt a question mark or a star is not a glob" {
  touch thisx
  start_terminal
  run_command 'ask what is this? or *.c [or] that' 0
  assert_screen '^echo: what is this\? or \*\.c \[or\] that$'
}

# bats test_tags=zsh,fish,bash3
@test "the model and the tools have their defaults, and follow variables that are not exported" {
  run_script <<'EOF'
ask %model
CLAUDE_MODEL=haiku CLAUDE_ALLOWED_TOOLS=Bash; ask %model
CLAUDE_ALLOWED_TOOLS=; CLAUDE_MODEL=opus ask %model
ask %model
EOF
  assert_matches "${lines[*]}" '^claude-sonnet[^ ]* claude-haiku[^ ]* claude-opus[^ ]* claude-haiku'
  assert_contains "$(claude_args 1)" '--allowedTools=Read(./**),Grep(./**),Glob(./**),WebSearch '
  assert_matches "$(claude_args 2)" '--allowedTools.Bash( |$)'
  refute_contains "$(claude_args 3)" --allowedTools
}

# bats test_tags=zsh
@test "a question never appears in a process's arguments" {
  start_script 'ask "private-$((6 * 7)) %wait $SANDBOX/gate"'
  wait_at_gate
  ps axww -o command= >processes
  open_gate
  finish_script
  assert_output released
  not grep private-42 processes
}
