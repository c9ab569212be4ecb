# bats file_tags=thorough
load helpers

# bats test_tags=real,zsh,fish,bash3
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

# bats test_tags=zsh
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

# bats test_tags=real,all-shells
@test "cc_close returns when the helper and claude are gone" { close_after 'ask one >/dev/null'; }

# bats test_tags=zsh,fish,bash3
@test "cc_close ends a claude that ignores TERM with what it started, and a helper that is stopped" {
  sandbox_export 'CC_SHELL_TEST_TIMERS={"termGrace":100}'
  close_after 'ask %ignore-term %orphan x >/dev/null'
  close_after 'ask one >/dev/null; kill -STOP $CC_PID'
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "cc_close can be repeated, does nothing in a subshell, and keeps the status in an EXIT trap" {
  run_script <<'EOF'
set -eu
cc_close; ask one; cc_close; cc_close
ask two; ( trap cc_close EXIT; ask three ); echo %history | ask
cc_close
{ y=$(ask four); echo five | ask | cat; } 2>/dev/null; ask %history
trap cc_close EXIT; exit 7
EOF
  assert_status 7
  assert_output "echo: "{one,two,three} '["two","three","%history"]' "echo: five" '["four","five","%history"]'
  assert_stderr ""
}

# bats test_tags=zsh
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
