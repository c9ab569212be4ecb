load helpers
load lifecycle

# bats test_tags=real
@test "/new and /clear start an empty conversation with another id" {
  run_script <<'EOF'
ask one >/dev/null; ask /status | row conversation_id
ask /new; ask %history; ask /status | row conversation_id
ask /clear; ask %history
EOF
  assert_equal "${lines[1]} ${lines[3]}" '["%history"] ["%history"]'
  refute_equal "${lines[0]}" "${lines[2]}"
}

@test "/new from a subshell applies to the shell, and keeps /model" {
  run_script 'ask /model haiku; ask one; (ask /new); ask %history; ask /status | row model'
  assert_output "echo: one" '["%history"]' haiku
}

@test "extra words after a command are a usage error, and wipe nothing" {
  run_script <<'EOF'
ask one
for command in /clear /new /status /cost /trust /untrust /model; do ask $command the cache, 'how?'; printf %s $?; done
echo; ask %history
EOF
  assert_output "echo: one" 2222222 '["one","%history"]'
}

@test "/tools followed by prose is a usage error, and changes nothing" {
  run_script "ask /tools for profiling, 'which are best?'; echo \$?; ask /status | row tools"
  assert_output 2 Read,Grep,Glob,WebSearch
}

@test "a path, a command after --, and a piped command are questions" {
  run_script 'ask one; ask /new/file is missing; ask -- /new; echo /new | ask; ask /status | row turns'
  assert_equal "${lines[1]}" "echo: /new/file is missing"
  assert_equal "${lines[-1]}" 4
}

@test "/status never starts claude" {
  run_script 'ask --json /status; echo "$CC_PID"'
  local field values=()
  for field in helper_pid claude_pid conversation_id cwd model engine turns; do
    values+=("$(json_field "${lines[0]}" "$field")")
  done
  assert_equal "${values[*]}" "${lines[1]} null null $PWD sonnet warm 0"
  assert_equal "$(claude_start_count)" 0
}

@test "/status names the running claude, and answers during a turn" {
  run_script <<'EOF'
ask one >/dev/null
ask %wait "$SANDBOX/gate" >/dev/null &
await gate.waiting
ask --json /status
touch "$SANDBOX/gate"; wait
EOF
  assert_equal "$(json_field "$output" claude_pid) $(json_field "$output" turns)" "$(claude_pid) 1"
}

@test "no command of ours reaches the API, or changes REPLY" {
  run_script <<'EOF'
ask one
for command in /status /cost "/model opus" "/tools Read" /trust /untrust /new; do
  ask --json "$command" | node -e 'JSON.parse(fs.readFileSync(0, "utf8"))' || echo "$command printed no JSON"
  ask -q "$command" >/dev/null || echo "$command failed"
done
echo "$REPLY"
EOF
  assert_output "echo: one" "echo: one"
  assert_equal "$(api_request_count)" 1
}

@test "/model and /tools belong to one shell" {
  run_script 'ask /model opus; ask /tools Bash'
  run_script 'ask /status | row model; ask /status | row tools'
  assert_output sonnet Read,Grep,Glob,WebSearch
}

# bats test_tags=real-only
@test "/compact goes to claude, and the conversation can be resumed after it" {
  run_script 'ask one; ask two; ask /compact; echo $?; ask "$1"; cd ..; ask "$2"' \
    '%say "\u0061fterwards-said"' "$(sees afterwards-said)"
  assert_equal "${lines[*]: -3}" "0 afterwards-said true"
}

# bats test_tags=real-only
@test "a command that the user wrote goes to claude" {
  mkdir -p "$SANDBOX_HOME/.claude/commands"
  echo 'Greet $ARGUMENTS warmly' >"$SANDBOX_HOME/.claude/commands/greet.md"
  run_script 'ask /greet Ada'
  assert_contains "$output" "Greet Ada warmly"
}
