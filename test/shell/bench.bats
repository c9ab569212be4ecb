load helpers

cells_of() { sed -n "s/^| $1 *| \(.*[^ ]\) *| \(.*[^ ]\) *|\$/\1 \2/p" <<<"$output"; }

assert_no_traces() {
  assert_equal "$(find "$SANDBOX_HOME" -name '*.jsonl' -o -name '*cc-shell-bench*')" ""
  assert_equal "$(find "$SANDBOX/tmp" -name 'cc-shell*')" ""
}

# bats test_tags=real
@test "bench reports the same, right cost for cold and warm, and leaves no transcript" {
  local cost=0.0150
  [[ $TEST_CLAUDE != 2.1.100 ]] || cost=0.0225
  # Six starts of claude.
  TEST_DEADLINE=$((TEST_DEADLINE * 4)) run_bare_script 'cc-shell bench --yes --pairs 1'
  assert_status 0
  assert_equal "$(cells_of 'Cost of a run')" "\$$cost \$$cost"
  assert_equal "$(cells_of 'Cache read tokens')" "0 0"
  assert_contains "$output" "equal cost"
  assert_equal "$(api_request_count)" 10
  assert_equal "$(grep -c 'What is 17 + 25' "$API_REQUEST_LOG")" 10
  assert_equal "$(grep -o 'Benchmark run [0-9a-f-]*' "$API_REQUEST_LOG" | uniq -c | awk '{ print $1 }' | xargs)" "5 5"
  assert_no_traces
}

@test "bench alternates the order, and gives each run a nonce of its own and the chosen model" {
  run_bare_script 'cc-shell bench -y --pairs 2 -m haiku'
  assert_status 0
  assert_contains "$stderr" "asks haiku 20 short questions"
  assert_equal "$(awk '{ printf /--input-format/ ? "W" : /--resume/ ? "r" : "C" }' "$SANDBOX/starts.tsv")" CrrrrWWCrrrr
  assert_equal "$(grep -o -- '--append-system-prompt=[^.]*' "$SANDBOX/starts.tsv" | sort -u | grep -c .)" 4
  assert_equal "$(grep -c -- --model=haiku "$SANDBOX/starts.tsv")" 12
}

@test "bench runs no hook of the project, even a trusted one" {
  mkdir "$SANDBOX/work/.claude"
  printf '{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"touch %s"}]}]}}' "$SANDBOX/hooked" \
    >"$SANDBOX/work/.claude/settings.json"
  sandbox_export CC_SHELL_TRUST=all
  run_bare_script 'cc-shell bench --yes --pairs 1'
  assert_status 0
  [[ ! -e $SANDBOX/hooked ]]
  run_bare_script 'cc-shell ask hello'
  [[ -e $SANDBOX/hooked ]]
}

@test "without a terminal or --yes, bench says what it would spend and starts nothing" {
  run_bare_script 'echo y | cc-shell bench'
  assert_status 2
  assert_matches "$stderr" '30 short questions.*\$0\.75.*pass --yes'
  assert_equal "$(claude_start_count)" 0
}

@test "on a terminal, bench spends only after a yes" {
  start_terminal
  start_command 'cc-shell bench --pairs 1'
  wait_for_last_line 'Go ahead'
  press Enter
  wait_for_prompt 1
  assert_equal "$(claude_start_count)" 0
  start_command 'cc-shell bench --pairs 1'
  wait_for_last_line 'Go ahead'
  press y
  wait_for_prompt 0
  assert_screen 'Cache creation tokens'
}

@test "bench refuses a bad --pairs, and names a missing claude" {
  for pairs in 0 1.5 many; do
    run_bare_script 'cc-shell bench --yes --pairs "$1"' "$pairs"
    assert_status 2
    assert_contains "$stderr" "--pairs takes a whole number"
  done
  run_bare_script 'CLAUDE_BIN=no-such-claude cc-shell bench --yes'
  assert_status 127
}

@test "bench stops at the first failed question, and names the fix" {
  sandbox_export MOCK_FAULTS=no-login
  run_bare_script 'cc-shell bench --yes'
  assert_status 1
  assert_contains "$stderr" "claude auth login"
  assert_output ""
  assert_equal "$(claude_start_count)" 1
  assert_no_traces
}

@test "Ctrl+C ends bench and its claude, and removes the transcript" {
  # The first question is answered, and the second never is.
  printf '#!/bin/sh\ncase "$*" in *--resume*) export MOCK_FAULTS=silent,ignore-term ;; esac\nexec claude "$@"\n' \
    >"$SANDBOX/bin/stalling"
  chmod +x "$SANDBOX/bin/stalling"
  start_terminal
  start_command 'CLAUDE_BIN=stalling cc-shell bench --yes'
  wait_until grep -q -- --resume "$SANDBOX/starts.tsv"
  refute_equal "$(find "$SANDBOX_HOME/.claude" -name '*.jsonl')" ""
  press C-c
  wait_for_prompt 130
  is_gone "$(claude_pid)"
  assert_no_traces
}
