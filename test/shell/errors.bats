load helpers

assert_one_error_line() { assert_matches "$stderr" $'^ask: [^\n]*'"$1"$'[^\n]*$'; }

# bats test_tags=real
@test "an API error is status 1 with one line on stderr, and no stale REPLY" {
  run_script 'ask one >/dev/null; ask %status 400; echo "$? [$REPLY]"'
  assert_output "1 []"
  assert_one_error_line 400
}

# bats test_tags=real
@test "a rejected question is taken back, and the earlier turns stay" {
  run_script 'ask one; ask %status 400; ask %status 400; ask two; ask %status 400; ask %history'
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
}

# bats test_tags=real
@test "a rejected first question is taken back too" {
  run_script 'ask %status 400; ask %history'
  assert_output '["%history"]'
}

# bats test_tags=real
@test "a missing login gives advice that works at a shell prompt, and a key set later is used" {
  run_script 'ANTHROPIC_API_KEY= ask hello; echo $?; ask %history'
  assert_output 1 '["%history"]'
  assert_one_error_line 'claude auth login'
  refute_contains "$stderr" /login
}

# bats test_tags=real
@test "a wrong key fails without sitting through ten retries" {
  run_script 'ask %status 401'
  assert_status 1
  assert_output ""
  assert_matches "$stderr" '401.*claude auth login'
  (($(api_request_count) < 10))
}

@test "a claude whose login went stale is replaced for the next question" {
  run_script 'ask one; ask -q %stale-login two >/dev/null; ask %history'
  assert_equal "$(json_field "${lines[-1]}" 0)" one
}

@test "-q keeps errors" {
  sandbox_export CLAUDE_CODE_MAX_RETRIES=1
  run_script 'ask -q %status 429'
  assert_status 1
  assert_one_error_line 429
}

@test "a missing claude is status 127 with the fix, which then works" {
  touch not-a-program
  run_script <<'EOF'
for CLAUDE_BIN in no-such-claude /no/such/claude ./not-a-program /tmp; do ask hello; echo $?; done
cc_open; echo $?
unset CLAUDE_BIN; ask hello
EOF
  assert_output 127 127 127 127 127 "echo: hello"
  assert_matches "$stderr" '^ask: no-such-claude .*CLAUDE_BIN'
}

@test "a claude that fails at its start is status 1, with what it said" {
  printf '#!/bin/sh\necho "bad settings file" >&2; exit 3\n' >broken
  chmod +x broken
  run_script 'CLAUDE_BIN=./broken ask hello'
  assert_status 1
  assert_output ""
  assert_contains "$stderr" "bad settings file"
  refute_contains "$stderr" "    at "
}

@test "a claude that dies in mid-answer is status 1, and the conversation goes on" {
  run_script 'ask one; ask %die two; echo $?; ask %history'
  assert_equal "${lines[1]}" 1
  assert_equal "$(json_field "${lines[2]}" 0)" one
  assert_one_error_line claude
}

@test "bad usage is status 2, names the option, and starts no claude" {
  run_script 'ask --nonsense hello; echo $?; ask -Z hello; echo $?; ask --stream=yes hello; echo $?; ask /help me; echo $?'
  assert_output 2 2 2 2
  assert_matches "$stderr" '--nonsense.*-Z.*--stream.*/help'
  assert_equal "$(claude_start_count)" 0
}

@test "the status comes through a substitution, a pipeline and wait" {
  run_script 'y=$(ask --nonsense); echo $?; echo x | ask %status 400; echo $?; CLAUDE_BIN=none ask x & wait $!; echo $?'
  assert_output 2 1 127
}

@test "an answer that cannot be written is an error that says so" {
  [[ -w /dev/full ]] || skip "needs /dev/full"
  run_script 'ask hello >/dev/full; echo $?; ask next'
  assert_output 1 "echo: next"
  assert_one_error_line ""
}

@test "a directory that was removed is an error that says so, and the conversation goes on" {
  run_script 'ask one; mkdir gone; cd gone; rmdir ../gone; ask two; echo $?; cd "$SANDBOX/work"; ask %history'
  assert_output "echo: one" 2 '["one","%history"]'
  assert_one_error_line directory
}
