load helpers
load lifecycle

# bats test_tags=real
@test "the cold engine runs one claude a question, and keeps the conversation across a cd" {
  mkdir a
  run_script <<'EOF'
CC_SHELL_ENGINE=cold
ask one; echo "$REPLY"
state-of "$(last-claude)"
cd a; ask two
cd ..; ask %history
ask /status | row engine
EOF
  assert_output "echo: one" "echo: one" gone "echo: two" '["one","two","%history"]' cold
  assert_stderr ""
  assert_equal "$(claude_start_count)" 3
}

@test "the conversation passes from the warm engine to the cold one and back" {
  run_script 'ask one; CC_SHELL_ENGINE=cold ask two; state-of "$(last-claude)"; ask %history'
  assert_output "echo: one" "echo: two" gone '["one","two","%history"]'
}

# bats test_tags=real
@test "on the cold engine piped text stays data, and an untrusted project stays unloaded" {
  plant_project "$PWD"
  echo private-content >secret
  run_script <<'EOF'
CC_SHELL_ENGINE=cold
ask one
echo "see @secret" | ask explain
echo "see @secret" | ask
echo /clear | ask
ask %history
EOF
  assert_contains "${lines[-1]}" '["one",'
  assert_equal "$(requests_with private-content) $(requests_with 'planted instructions')" "0 0"
  refute_project_ran .
}

@test "on the cold engine an interrupted question stays in context" {
  start_script 'CC_SHELL_ENGINE=cold; trap : INT; ask remember-me %wait "$SANDBOX/gate"; echo $?; ask "$1"' \
    "$(sees remember-me)"
  wait_at_gate
  interrupt_script
  finish_script
  assert_output 130 true
}

@test "a claude that refuses streaming input still holds a conversation, and ask says so once" {
  sandbox_export MOCK_FAULTS=no-stream-input
  run_script 'ask one; ask two; cd ..; ask %history'
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
  assert_equal "$(count_in "$stderr" .) $(count_in "$stderr" 'streaming input')" "1 1"
}

@test "without streaming input piped text stays data, and an untrusted project stays unloaded" {
  sandbox_export MOCK_FAULTS=no-stream-input
  plant_project "$PWD"
  echo private-content >secret
  run_script <<'EOF'
ask one
echo "see @secret" | ask explain
echo "@secret" | ask
ask -- "why: @secret"
echo /clear | ask
ask %history
EOF
  assert_contains "${lines[-1]}" '["one",'
  assert_equal "$(requests_with private-content) $(requests_with 'planted instructions')" "0 0"
  refute_project_ran .
}

@test "without streaming input a denied tool is named, and --timeout works" {
  sandbox_export MOCK_FAULTS=no-stream-input
  run_script 'ask "$1"; ask --timeout 0.5 %hang; echo $?; ask %say \"fine\"' "$(bash_tool 'touch made')"
  assert_equal "${lines[*]:1}" "124 fine"
  assert_contains "$stderr" "--allow Bash"
  [[ ! -e made ]]
}
