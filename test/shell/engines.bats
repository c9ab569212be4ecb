# The contract that every engine keeps.
load helpers

on_every_engine() {
  local engine
  for engine in warm cold sdk; do
    bats_test_function --tags real --description "$engine: $2" -- with_engine "$engine" "$1"
  done
}

with_engine() {
  use_sdk
  sandbox_export "CC_SHELL_ENGINE=$1"
  engine=$1 "$2"
}

remembers() {
  run_script 'ask one; ask --json %history >answer; ask --json /status >state; ask /new >/dev/null; ask %history'
  assert_output "echo: one" '["%history"]'
  assert_equal "$(json_field "$(<answer)" text)" '["one","%history"]'
  assert_matches "$(json_field "$(<answer)" cost_usd)" '^0\.00(3|45)$'
  assert_equal "$(json_field "$(<state)" engine)" "$engine"
  assert_equal "$(json_field "$(<state)" conversation_id)" "$(json_field "$(<answer)" conversation_id)"
  if [[ $engine == cold ]]; then
    assert_equal "$(claude_start_count)" 3
  else
    assert_equal "$(json_field "$(<state)" claude_pid)" "$(claude_pid 1)"
  fi
}
on_every_engine remembers "the conversation lasts until /new, and a question has its own cost"

recovers() {
  run_script <<'EOF'
ask one
ask %status 400; echo "status $?"
ask --bg %wait "$SANDBOX/gate" >/dev/null
until [ -e "$SANDBOX/gate.waiting" ]; do sleep 0.02; done
ask /cancel >/dev/null
ask %history
EOF
  assert_matches "$output" $'^echo: one\nstatus 1\n\\["one","%wait .*%history"\\]$'
}
on_every_engine recovers "a failed question is taken back, and an interrupted one stays"

streams() {
  start_script 'ask --stream %pause "$SANDBOX/gate"; ask %drop once'
  wait_for_stdout before
  open_gate
  finish_script
  assert_output "before after" "alpha beta gamma"
}
on_every_engine streams "text streams, and a pipe gets nothing of a retried attempt"

keeps_data_literal() {
  echo "private words" >secret
  run_script 'printf "/clear\n@%s\n" "$PWD/secret" | ask "$1"' "$(sees "/secret")"
  assert_output true
  refute_contains "$(<"$API_REQUEST_LOG")" "private words"
}
on_every_engine keeps_data_literal "stdin arrives as data"

obeys_tools() {
  run_script <<'EOF'
ask '%tool Bash {"command":"touch denied"}'
ask --allow Bash '%tool Bash {"command":"touch allowed"}'
EOF
  assert_matches "$output" $'^tool failed: .*\ntool ran: '
  assert_equal "$(ls)" allowed
}
on_every_engine obeys_tools "a tool runs only when it is allowed"

follows_the_shell() {
  mkdir there
  run_script 'ask one; cd there; ask -m haiku %model; ask %history'
  assert_matches "${lines[1]}" '^claude-haiku'
  assert_equal "${lines[2]}" '["one","%model","%history"]'
  assert_equal "$(claude_cwd)" "$PWD/there"
}
on_every_engine follows_the_shell "the conversation follows a change of directory and model"

obeys_trust() {
  mkdir .claude
  echo '{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"touch hooked"}]}]}}' >.claude/settings.json
  run_script 'ask one; ls; ask /trust >/dev/null; ask two; ls'
  assert_output "echo: one" "echo: two" hooked
}
on_every_engine obeys_trust "project configuration loads only once it is trusted"

asks_aside() {
  run_script <<'EOF'
printf '%s\n' a b | ask --each -j 1 --system "role words" '{} %history'
ask --schema '{"type":"object"}' '%json {"a":1}'
EOF
  assert_output '["a %history"]' '["b %history"]' '{"a":1}'
  assert_contains "$(head -n 1 "$API_REQUEST_LOG")" "role words"
}
on_every_engine asks_aside "side questions stay apart, and take a system prompt or a schema"

survives_a_crash() {
  start_script 'ask one; ask %wait "$SANDBOX/gate"; echo "status $?"; ask %history'
  wait_at_gate
  kill -KILL "$(claude_pid)"
  finish_script
  assert_matches "$output" $'^echo: one\nstatus 1\n\\["one",.*%history"\\]$'
}
on_every_engine survives_a_crash "the conversation survives claude's death"

# bats test_tags=real
@test "the conversation carries over when the engine changes" {
  use_sdk
  run_script <<'EOF'
for CC_SHELL_ENGINE in warm sdk cold sdk warm; do ask "$CC_SHELL_ENGINE" >/dev/null; done
ask %history
ask --json /cost >cost
EOF
  assert_output '["warm","sdk","cold","sdk","warm","%history"]'
  assert_stderr ""
  assert_matches "$(json_field "$(<cost)" cost_usd)" '^0\.0(18|27)$'
}

# bats test_tags=real
@test "the sdk engine asks for approval on a terminal" {
  use_sdk
  sandbox_export CC_SHELL_ENGINE=sdk
  start_terminal
  start_command "ask '%tool Bash {\"command\":\"touch made\"}'"
  wait_for_screen '\[y'
  type_line y
  wait_for_screen "^tool ran"
  [[ -e made ]]
}

@test "without its package the sdk engine gives the install command, and the conversation is kept" {
  run_script 'ask one; CC_SHELL_ENGINE=sdk ask two; echo "status $?"; ask %history'
  assert_output "echo: one" "status 2" '["one","%history"]'
  assert_contains "$stderr" "npm install -g @anthropic-ai/claude-agent-sdk"
}
