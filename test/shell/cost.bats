load helpers
load lifecycle

# The price of N replies.
price() {
  local each=0.003
  [[ $TEST_CLAUDE != 2.1.100 ]] || each=0.0045
  awk -v each="$each" -v count="$1" 'BEGIN { print each * count }'
}

# assert_costs N...: the script printed a --json answer for each N, of that many replies, and then --json /cost.
assert_costs() {
  local index=0 total=0 replies
  assert_equal "${#lines[@]}" $(($# + 1))
  for replies; do
    assert_equal "$index: $(json_field "${lines[index]}" cost_usd)" "$index: $(price "$replies")"
    assert_equal "$index: $(json_field "${lines[-1]}" turns "$index" cost_usd)" "$index: $(price "$replies")"
    index=$((index + 1)) total=$((total + replies))
  done
  assert_equal "$(json_field "${lines[-1]}" cost_usd)" "$(price "$total")"
  assert_equal "$(json_field "${lines[-1]}" usage input_tokens)" $((total * 1000))
}

RESTARTS='
ask --json one
ask --json "%tool Bash {\"command\":\"true\"}"
cd ..; ask --json three
ask --json four
kill -KILL "$(last-claude)" 2>/dev/null; ask --json five
kill -KILL "$CC_PID"; await-exit "$CC_PID"; ask --json six
ask --json /cost'

# bats test_tags=real
@test "--json describes one question" {
  run_script 'ask one >/dev/null; ask --json two; echo "$REPLY"; ask /status | row conversation_id'
  assert_equal "$(json_field "${lines[0]}" text) $(json_field "${lines[0]}" is_error)" "echo: two false"
  assert_equal "${lines[1]}" "echo: two"
  assert_equal "$(json_field "${lines[0]}" conversation_id)" "${lines[2]}"
  assert_matches "$(json_field "${lines[0]}" model)" '^claude-sonnet'
  assert_matches "$(json_field "${lines[0]}" duration_ms)" '^[0-9]+$'
  assert_equal "$(json_field "${lines[0]}" usage output_tokens)" 100
}

@test "--json reports a failure as an object too" {
  run_script 'ask --json %status 400'
  assert_status 1
  assert_equal "$(json_field "$output" is_error) $(json_field "$output" cost_usd)" "true 0"
}

# bats test_tags=real
@test "each question has its own cost, and the total is true across restarts and kills" {
  run_script "$RESTARTS"
  assert_costs 1 2 1 1 1 1
}

@test "so it is with a claude that counts from zero after a resume" {
  sandbox_export MOCK_RELEASE=2.1.100
  run_script "$RESTARTS"
  TEST_CLAUDE=2.1.100 assert_costs 1 2 1 1 1 1
}

# bats test_tags=real
@test "so it is on the cold engine, where a dearer question follows a cheaper one" {
  run_script 'CC_SHELL_ENGINE=cold; ask --json one; ask --json "$1"; ask --json three; ask --json /cost' "$(bash_tool true)"
  assert_costs 1 2 1
}

@test "so it is without streaming input" {
  sandbox_export MOCK_FAULTS=no-stream-input
  run_script 'ask --json one; ask --json "$1"; ask --json three; ask --json /cost' "$(bash_tool true)"
  assert_costs 1 2 1
}

# bats test_tags=real
@test "a failed first question after a resume is not charged the earlier turns" {
  run_script 'ask --json one; cd ..; ask --json %status 400; ask --json three; ask --json /cost'
  assert_costs 1 0 1
}

# bats test_tags=real
@test "nor is an interrupted one, or the one after it" {
  start_script 'trap : INT; ask one; ask two; cd ..; ask %wait "$SANDBOX/gate"; ask four; ask --json /cost'
  wait_at_gate
  interrupt_script
  finish_script
  # Newer releases charge for a reply that was cut short.
  local replies=4
  [[ $TEST_CLAUDE != 2.1.100 ]] || replies=3
  assert_equal "$(json_field "${lines[-1]}" turns 3 cost_usd)" "$(price 1)"
  assert_equal "$(json_field "${lines[-1]}" cost_usd)" "$(price "$replies")"
}

@test "/cost prints a row for each turn and the total, and /new starts from zero" {
  run_script 'ask one >/dev/null; ask two >/dev/null; ask /cost; ask /new; ask --json /cost'
  assert_matches "${lines[2]}" '^2 +\$0\.0030 +1000 +100'
  assert_matches "${lines[3]}" '^total +\$0\.0060 +2000 +200'
  assert_equal "$(json_field "${lines[4]}" cost_usd) $(json_field "${lines[4]}" turns)" "0 []"
}
