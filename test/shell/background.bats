load helpers

# bats test_tags=all-shells
@test "a job outlives the pipeline and the substitution that started it, and /wait sets REPLY" {
  run_script <<'EOF'
job=$(echo piped | ask --bg %wait "$SANDBOX/gate")
: >"$SANDBOX/gate"
ask /wait "$job"
echo "job $job status $? reply $REPLY"
EOF
  assert_output released "job 1 status 0 reply released"
  assert_stderr ""
  assert_contains "$(<"$API_REQUEST_LOG")" piped
}

# bats test_tags=zsh
@test "a script's cc_on_answer gets the number, the status and REPLY, once for each job" {
  run_script <<'EOF'
set -eu
cc_on_answer() { echo "hook $1 $2 <$REPLY>"; }
ask --bg '%say "$(touch ran) *"'
ask --bg %status 400
ask /wait 1
ask /wait 2 || :
ask /wait 1
EOF
  assert_output 1 2 '$(touch ran) *' 'hook 1 0 <$(touch ran) *>' "hook 2 1 <>" '$(touch ran) *'
  [[ ! -e ran ]]
}

# bats test_tags=zsh,fish,bash3
@test "a running job ends with its script" {
  run_script 'ask --bg %wait "$SANDBOX/gate"; until [ -e "$SANDBOX/gate.waiting" ]; do sleep 0.02; done'
  wait_until is_gone "$(claude_pid)"
}
