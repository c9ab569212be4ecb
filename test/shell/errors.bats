load helpers

assert_one_error_line() { assert_matches "$stderr" $'^ask: [^\n]*'"$1"$'[^\n]*$'; }

# bats test_tags=zsh,bash3
@test "a failure leaves no stale REPLY, and its status comes through a substitution, a pipeline and wait" {
  run_script <<'EOF'
ask one >/dev/null; ask %status 400; echo "$? [$REPLY]"
ask two >/dev/null; ask --timeout 0.2 %hang; echo "$? [$REPLY]"
y=$(ask --nonsense); echo $?
echo x | ask %status 400; echo $?
CLAUDE_BIN=none ask x & wait $!; echo $?
ANTHROPIC_API_KEY= ask x; echo $?
EOF
  assert_output "1 []" "124 []" 2 1 127 1
}

# bats test_tags=zsh
@test "cc_open gives 127 for a missing claude, and the fix then works" {
  run_script 'CLAUDE_BIN=no-such-claude; cc_open; echo $?; unset CLAUDE_BIN; ask hello'
  assert_output 127 "echo: hello"
  assert_one_error_line 'no-such-claude .*CLAUDE_BIN'
}

# bats test_tags=all-shells
@test "an answer that cannot be written is an error that says so" {
  [[ -w /dev/full ]] || skip "needs /dev/full"
  run_script 'ask hello >/dev/full; echo $?; ask next'
  assert_output 1 "echo: next"
  assert_one_error_line ""
}
