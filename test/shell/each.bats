load helpers

@test "answers come in input order, however they finish" {
  printf '%s\n' "%wait $SANDBOX/first" second "%wait $SANDBOX/third" >items
  start_script 'ask --each -j 2 {} <items'
  wait_at_gate third
  assert_equal "$(<"$SCRIPT_STDOUT")" ""
  open_gate first
  wait_for_stdout "echo: second"
  open_gate third
  finish_script
  assert_status 0
  assert_output released "echo: second" released
  assert_stderr ""
}

@test "four items run at once by default, on workers that are reused and end with the run" {
  printf "%%wait $SANDBOX/%s\n" 1 2 3 4 1 2 3 4 >items
  start_script 'ask --each {} <items; echo ended; until [ -e done ]; do sleep 0.05; done'
  for gate in 1 2 3 4; do wait_at_gate "$gate"; done
  for gate in 1 2 3 4; do open_gate "$gate"; done
  wait_for_stdout ended
  assert_equal "$(claude_start_count)" 4
  for start in 1 2 3 4; do is_gone "$(claude_pid "$start")"; done
  touch done
  finish_script
}

# bats test_tags=real
@test "no item sees another or the conversation, and none leaves a transcript" {
  run_script <<'EOF'
ask before >/dev/null
printf '%s\n' a b c | ask --each -j 1 '{} %history'
ask %history
EOF
  assert_output '["a %history"]' '["b %history"]' '["c %history"]' '["before","%history"]'
  assert_equal "$(find "$SANDBOX_HOME/.claude/projects" -name '*.jsonl' | grep -c .)" 1
}

@test "a worker whose reset did not take is restarted" {
  sandbox_export MOCK_RELEASE=2.1.100
  run_script "printf '%s\n' a b | ask --each -j 1 '{} %history'"
  assert_output '["a %history"]' '["b %history"]'
}

# bats test_tags=real
@test "an item is never a slash command or a mention" {
  echo "private words" >secret
  printf '%s\n' /clear /help "@$PWD/secret" >items
  run_script 'ask --each -j 1 {} <items; tail -n 1 items | ask --each describe >/dev/null'
  assert_status 0
  assert_output "echo: /clear" "echo: /help" "echo: @$PWD/secret"
  refute_contains "$(<"$API_REQUEST_LOG")" "private words"
}

@test "every {} stands for the item, exactly as it is" {
  printf '%s\n' '$& $(touch ran) {} é' >items
  run_script 'ask --each "<{}>" "<{}>" <items'
  assert_output 'echo: <$& $(touch ran) {} é> <$& $(touch ran) {} é>'
}

@test "without {} the item is attached, and without a question it is the question" {
  run_script 'printf "%s\n" apple pear | ask --each -j 1 "$1"; echo plum | ask --each' "$(sees apple)"
  assert_output true false "echo: plum"
}

@test "empty lines are skipped, CRLF is fine and the last line needs no newline" {
  run_script "printf 'a\r\n\r\n\nb' | ask --each -j 1 '<{}>'"
  assert_output "echo: <a>" "echo: <b>"
}

@test "-0 takes items that hold newlines" {
  run_script "printf 'a\nb\0c\0' | ask --each -0 -j 1 '<{}>'"
  assert_output "echo: <a" "b>" "echo: <c>"
}

@test "no items is a success that starts no claude" {
  run_script ": | ask --each {}"
  assert_status 0
  assert_output ""
  assert_equal "$(claude_start_count)" 0
}

# bats test_tags=real
@test "--json prints one object a line, with its input and its own cost" {
  run_script "printf '%s\n' a b | ask --each -j 1 --json {}"
  assert_equal "${#lines[@]}" 2
  assert_equal "$(json_field "${lines[1]}" input)" b
  assert_equal "$(json_field "${lines[1]}" text)" "echo: b"
  assert_matches "$(json_field "${lines[0]}" cost_usd)" '^0\.00(3|45)$'
  assert_equal "$(json_field "${lines[1]}" cost_usd)" "$(json_field "${lines[0]}" cost_usd)"
}

# bats test_tags=real
@test "-f, --role and -m apply to each item" {
  mkdir -p "$SANDBOX_HOME/.config/cc-shell/roles"
  echo "role words" >"$SANDBOX_HOME/.config/cc-shell/roles/terse.md"
  echo "file words" >notes.txt
  printf '%s\n' %model "$(sees "file words")" "$(sees "role words")" %model >items
  run_script 'ask --each -j 1 -f notes.txt --role terse -m haiku {} <items'
  assert_matches "$output" $'^claude-haiku[^\n]*\ntrue\ntrue\nclaude-haiku'
}

# bats test_tags=real
@test "-x, --lean and --schema apply to each item" {
  run_script <<'EOF'
printf '%s\n' a b | ask --each -j 1 --schema '{"type":"object"}' '%json {"item":"{}"}'
printf '%s\n' c d | ask --each -j 1 --lean -x '%say "Here:\n```\n{}\n```"'
EOF
  assert_output '{"item":"a"}' '{"item":"b"}' c d
  (($(tail -n 1 "$API_REQUEST_LOG" | wc -c) < 10000))
}

@test "an item is answered before the input has ended" {
  run_script '{ echo one; until [ -s out ]; do sleep 0.02; done; echo two; } | ask --each -q -j 1 {} >out; cat out'
  assert_output "echo: one" "echo: two"
}

@test "behind a slow item, neither the input nor the answers pile up" {
  start_script <<'EOF'
items() {
  echo "%wait $SANDBOX/first"
  yes item | head -n 18
  echo "%wait $SANDBOX/twentieth"
  yes "$(printf '%1000s' item)" | head -n 10000 && touch all-read
}
items | ask --each -j 2 {} | head -n 1
EOF
  wait_at_gate twentieth
  open_gate twentieth
  in_sandbox cc-shell ask -n "time for the pool to run ahead"
  (($(api_request_count) < 50))
  [[ ! -e all-read ]]
  open_gate first
  finish_script
  assert_output released
}

@test "a reader that leaves ends the run" {
  run_script 'yes item | ask --each -j 2 {} | head -n 3; ask after'
  assert_output "echo: item" "echo: item" "echo: item" "echo: after"
  assert_stderr ""
}

@test "bad usage is refused before anything is sent" {
  run_script <<'EOF'
for option in -j0 -j1.5 -jx --bg --chat=a -n -j17; do echo a | ask --each "$option" {}; echo $?; done
ask -j 2 hello; echo $?
printf 'a\0b\0' | ask --each {}; echo $?
EOF
  assert_output 2 2 2 2 2 2 2 2 2
  assert_contains "$stderr" "from 1 to 16"
  assert_equal "$(api_request_count)" 0
}

@test "cc-shell ask takes --each too" {
  run_bare_script "printf '%s\n' a b | cc-shell ask --each -j 2 {}"
  assert_status 0
  assert_output "echo: a" "echo: b"
}
