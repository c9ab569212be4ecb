load helpers

# bats test_tags=real
@test "cc_open starts claude with no request, and repeating it or asking starts no other" {
  run_script <<'EOF'
cc_open && cc_open && kill -0 "$CC_PID" && echo open
cat "$SANDBOX/starts.tsv" | grep -c .
grep -c . "$API_REQUEST_LOG"
ask one; cc_open; ask %history
EOF
  assert_output open 1 0 "echo: one" '["one","%history"]'
  assert_stderr ""
  assert_equal "$(claude_start_count)" 1
}

@test "cc_open returns only when claude is ready" {
  sandbox_export "MOCK_START_GATE=$SANDBOX/gate"
  start_script 'cc_open; ls "$SANDBOX/gate"'
  wait_at_gate
  open_gate
  finish_script
  assert_output "$SANDBOX/gate"
}

# close_after CODE: the processes must be gone at the moment when cc_close returns.
close_after() {
  run_script "$1"'
helper=$CC_PID claude=$(tail -1 "$SANDBOX/starts.tsv" | cut -f 1)
cc_close; echo "closed $?"
ps -o stat= -p "$helper,$claude" | grep -v Z
ls "$XDG_RUNTIME_DIR" | grep cc-shell'
  assert_output "closed 0"
  assert_stderr ""
}

# bats test_tags=real
@test "cc_close returns when the helper and claude are gone" { close_after 'ask one >/dev/null'; }

@test "cc_close kills a claude that ignores TERM, and what it started" { close_after 'ask %ignore-term %orphan x >/dev/null'; }
@test "cc_close ends a helper that is stopped, and its claude" { close_after 'ask one >/dev/null; kill -STOP $CC_PID'; }

@test "cc_close can be repeated, and the next question starts a new conversation" {
  run_script 'set -eu; cc_close; ask one; cc_close; cc_close; ask two; echo %history | ask'
  assert_status 0
  assert_output "echo: one" "echo: two" '["two","%history"]'
  assert_stderr ""
}

@test "after cc_close, a first question in a subshell starts the shell's new conversation" {
  run_script 'ask one; cc_close; y=$(ask two); echo three | ask | cat; ask %history'
  assert_output "echo: one" "echo: three" '["two","three","%history"]'
}

@test "cc_close in an EXIT trap keeps the script's status" {
  run_script 'trap cc_close EXIT; ask one; exit 7'
  assert_status 7
  assert_stderr ""
}

@test "cc_close in a subshell leaves the shell's conversation alone" {
  run_script 'ask one; ( trap cc_close EXIT; ask two ); ask %history'
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
}

@test "cc_close ends a question that is still running in the background" {
  run_script <<'EOF'
ask %wait "$SANDBOX/gate" &
asker=$!
until [ -e "$SANDBOX/gate.waiting" ]; do sleep 0.05; done
cc_close
wait $asker || echo failed
EOF
  assert_output failed
  assert_equal "$(claude_start_count)" 1
}
