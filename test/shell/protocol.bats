load helpers

# bats test_tags=real
@test "a terminal gets text as it is written, and only once" {
  start_terminal
  start_command 'ask %pause $SANDBOX/gate'
  wait_for_screen '^before$'
  open_gate
  wait_for_prompt 0
  assert_equal "$(screen_below_first_prompt)" $'before after\n[0]>'
}

@test "a pipe gets nothing before the end, unless --stream is given" {
  start_script 'ask %pause $SANDBOX/first; ask --stream %pause $SANDBOX/second'
  wait_at_gate first
  assert_equal "$(<"$SCRIPT_STDOUT")" ""
  open_gate first
  wait_for_stdout '^before $'
  open_gate second
  finish_script
  assert_output "before after" "before after"
  assert_stderr ""
}

# bats test_tags=real
@test "thinking stays out, and every text block of the answer stays in" {
  run_script 'ask %think; ask --stream %think'
  assert_matches "$output" $'^first block\n*second block\nfirst block\n*second block$'
}

# bats test_tags=real
@test "a pipe gets no narration from between tool calls, and no progress" {
  run_script 'ask "%tool Bash {\"command\":\"echo hi\"}"; echo "$REPLY"'
  assert_output 'tool ran: "hi"' 'tool ran: "hi"'
  assert_stderr ""
}

@test "a terminal shows progress, and -q hides it" {
  start_terminal
  echo '%tool Bash {"command":"echo hi"}' >question
  run_command 'ask -q <question' 0
  assert_screen 'tool ran'
  refute_screen 'Bash'
  run_command 'ask <question >answer' 0
  assert_screen 'Bash.*echo hi'
  assert_equal "$(<answer)" 'tool ran: "hi"'
}

@test "a subagent's text, unknown events and lines that are not JSON are passed over" {
  run_script 'for fault in subagent noise; do ask %$fault %words 2; ask --stream %$fault %words 2; done'
  assert_output "w0 w1 " "w0 w1 " "w0 w1 " "w0 w1 "
  assert_stderr ""
}

@test "a result that nobody asked for is not taken for the answer, on either release" {
  for release in 2.1.358 2.1.100; do
    sandbox_export "MOCK_RELEASE=$release"
    run_script 'ask %unsolicited %words 1; ask next'
    assert_output "w0 " "echo: next"
  done
}

# bats test_tags=real
@test "a background task's own turn is not taken for the next answer" {
  start_script <<'EOF'
CLAUDE_ALLOWED_TOOLS=Bash
ask '%tool Bash {"command":"until [ -e go ]; do sleep 0.05; done","run_in_background":true}' >/dev/null
echo started
until [ -e reported ]; do sleep 0.05; done
ask '%say "mine"'
ask '%say "also mine"'
EOF
  wait_for_stdout started
  touch go
  wait_until grep -q '<task-notification>.*completed.*</task-notification>' "$API_REQUEST_LOG"
  touch reported
  finish_script
  assert_output started mine "also mine"
}

@test "the streamed text is the answer when the result comes empty" {
  run_script 'ask %empty %words 2; echo "$REPLY"'
  assert_output "w0 w1 " "w0 w1 "
}

# bats test_tags=real
@test "a retry is shown on stderr, unless -q is given" {
  run_script 'ask %status 529 1; ask -q %status 500 1'
  assert_status 0
  assert_output recovered recovered
  assert_matches "$stderr" $'^[^\n]*529[^\n]*retrying[^\n]*$'
}

# bats test_tags=real
@test "a pipe gets nothing from an attempt that was cut" {
  run_script 'ask %drop one; echo "$REPLY"'
  assert_output "alpha beta gamma" "alpha beta gamma"
}

@test "a streamed answer that was cut starts over on a new line, and stderr says so" {
  run_script 'ask --stream %drop one; echo "$REPLY"'
  assert_matches "$output" $'^alpha (beta )?\nalpha beta gamma\nalpha beta gamma$'
  assert_matches "$stderr" 'retry|starts over'
}
