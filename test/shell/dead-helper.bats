# bats file_tags=thorough
load helpers

@test "a coprocess that was killed is replaced, before any question or after one, under strict options too" {
  run_script <<'EOF'
set -euo pipefail
kill -KILL $CC_PID; ask one; ask %history
old=$CC_PID; kill -KILL $CC_PID; ask two; [ $CC_PID != $old ]; cc_close; echo alive
EOF
  assert_output "echo: one" '["one","%history"]' "echo: two" alive
  assert_stderr ""
}

# bats test_tags=bash
@test "subshells still get answers when the helper is dead" {
  run_script 'ask one; kill -KILL $CC_PID; y=$(ask two); echo "$y"; echo three | ask | cat; ask %history'
  assert_output "echo: one" "echo: two" "echo: three" '["one","two","three","%history"]'
  assert_matches "$stderr" $'^ask: no helper[^\n]*$'
}

@test "a helper that dies in mid-answer, or while stdin is read, fails that question and not the shell" {
  start_script <<'EOF'
echo $CC_PID >helper; ask %wait "$SANDBOX/gate" 2>errors; echo "status $?"; ask '%say "next"'
{ head -c 1000000 /dev/zero | tr "\0" a; kill -KILL $CC_PID; yes; } | ask what; echo "status $?"; ask last
EOF
  wait_at_gate
  kill -KILL "$(<helper)"
  finish_script
  assert_output "status 1" next "status 1" "echo: last"
  assert_contains "$(<errors)" helper
}

@test "a stopped helper is replaced, and does not hang the shell" {
  run_script 'ask one; kill -STOP $CC_PID; ask %history 2>/dev/null'
  assert_output "echo: one" '["one","%history"]'
  assert_stderr ""
}

# bats test_tags=bash
@test "a Node that cannot run the helper is an error that shows what Node said" {
  rm "$SANDBOX/bin/node"
  printf '#!/bin/sh\necho "libnode is missing" >&2; exit 1\n' >"$SANDBOX/bin/node"
  chmod +x "$SANDBOX/bin/node"
  run_script 'ask one; echo "status $?"; cc_close'
  assert_output "status 1"
  assert_contains "$stderr" "libnode is missing"
}

@test "at a prompt a dead helper goes unnoticed" {
  start_terminal
  run_command 'ask one; echo $CC_PID >helper' 0
  kill -KILL "$(<helper)"
  wait_until is_gone "$(<helper)"
  run_command 'cd ..' 0
  run_command 'ask %history' 0
  assert_equal "$(screen_below_first_prompt)" $'echo: one\n[0]> cd ..\n[0]> ask %history\n["one","%history"]\n[0]>'
}
