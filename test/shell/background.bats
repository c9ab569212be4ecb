load helpers

@test "--bg prints a job number before the answer exists, and /wait prints the answer and sets REPLY" {
  run_script <<'EOF'
ask --bg %wait "$SANDBOX/gate"
: >"$SANDBOX/gate"
ask /wait 1
echo "status $? reply $REPLY"
EOF
  assert_output 1 released "status 0 reply released"
  assert_stderr ""
}

# bats test_tags=real
@test "jobs and the questions after them join the conversation in order" {
  run_script <<'EOF'
ask --bg one
ask --bg two
ask %history
ask /wait
EOF
  assert_output 1 2 '["one","two","%history"]' "echo: one" "echo: two"
  assert_equal "$(claude_start_count)" 1
}

@test "a job with --once runs beside the conversation" {
  run_script <<'EOF'
job=$(ask --bg --once %wait "$SANDBOX/gate")
ask %history
: >"$SANDBOX/gate"
ask /wait "$job"
EOF
  assert_output '["%history"]' released
}

@test "a job keeps its stdin, its directory and its options" {
  mkdir there
  run_script <<'EOF'
cd there
echo "piped secret" | ask --bg "%sees $(printf 'piped secret' | base64)"
ask --bg -x '%say "Like so:\n```sh\nls\n```"'
ask --bg -m haiku %model
cd ..
ask /wait
EOF
  assert_matches "$output" $'^1\n2\n3\ntrue\nls\nclaude-haiku'
  assert_equal "$(claude_cwd)" "$SANDBOX/work/there"
}

@test "/jobs lists each job with its state, also as JSON" {
  run_script <<'EOF'
ask --bg one; ask --bg %status 400; ask /wait
ask --bg %hang
ask /jobs >table
ask --json /jobs >json
EOF
  assert_matches "$(<table)" $'^1 +done +one\n2 +failed +%status 400\n3 +running +%hang$'
  assert_equal "$(json_field "$(<json)" 1)" '{"job":2,"state":"failed","status":1,"question":"%status 400"}'
}

@test "/wait returns the status of a job that failed or ran out of time" {
  run_script <<'EOF'
ask --bg %status 400; ask /wait 1; echo "status $?"
ask --bg --timeout 0.2 %hang; ask /wait 2; echo "status $?"
EOF
  assert_output 1 "status 1" 2 "status 124"
  assert_contains "$stderr" 400
}

# bats test_tags=real
@test "/cancel interrupts a running job and drops a queued one, and the conversation goes on" {
  run_script <<'EOF'
ask before
ask --bg %wait "$SANDBOX/gate"
ask --bg queued
until [ -e "$SANDBOX/gate.waiting" ]; do sleep 0.02; done
ask /cancel >/dev/null
ask /cancel 1 >/dev/null
ask /wait 1; echo "status $?"
ask %history >history
EOF
  assert_output "echo: before" 1 2 "status 130"
  assert_matches "$(<history)" '^\["before","%wait .*%history"\]$'
  assert_contains "$stderr" "job 1 was cancelled"
  refute_contains "$(<"$API_REQUEST_LOG")" '"queued"'
}

@test "/wait and /cancel name a job that does not exist" {
  run_script 'for words in /wait /cancel "/wait 7" "/cancel x"; do ask "$words"; echo $?; done'
  assert_output 2 2 2 2
  assert_contains "$stderr" "there is no job 7"
  assert_equal "$(claude_start_count)" 0
}

@test "a /wait that times out leaves the job running" {
  run_script <<'EOF'
ask --bg %wait "$SANDBOX/gate"
ask --timeout 0.1 /wait; echo "status $?"
: >"$SANDBOX/gate"
ask /wait
EOF
  assert_output 1 "status 124" released
}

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

@test "a job's tool that needs approval is denied, and /wait says so" {
  run_script 'ask --bg "%tool Bash {\"command\":\"touch made\"}"; ask /wait'
  assert_contains "$output" "tool failed"
  assert_contains "$stderr" Bash
  [[ ! -e made ]]
}

@test "a running job ends with its script" {
  run_script 'ask --bg %wait "$SANDBOX/gate"; until [ -e "$SANDBOX/gate.waiting" ]; do sleep 0.02; done'
  wait_until is_gone "$(claude_pid)"
}

@test "bad usage starts no job" {
  run_script <<'EOF'
ask --bg; echo $?
ask --bg -f missing.txt hello; echo $?
CLAUDE_BIN=/missing ask --bg hello; echo $?
cc-shell ask --bg hello; echo $?
ask --json /jobs
EOF
  assert_output 2 2 127 2 "[]"
}
