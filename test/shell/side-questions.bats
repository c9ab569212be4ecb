load helpers

write_role() {
  mkdir -p "$SANDBOX_HOME/.config/cc-shell/roles"
  cat >"$SANDBOX_HOME/.config/cc-shell/roles/$1.md"
}

system_prompt() { json_field "$(sed -n "$1p" "$API_REQUEST_LOG")" system; }

running_claudes() {
  local pid
  for pid in $(cut -f 1 "$SANDBOX/starts.tsv"); do ! is_running "$pid" || echo "$pid"; done
}

# bats test_tags=real
@test "side questions see neither the conversation nor each other, and leave no transcript" {
  run_script <<'EOF'
ask main
ask --once side-one
ask --once %history
ask %history
EOF
  assert_output "echo: main" "echo: side-one" '["%history"]' '["main","%history"]'
  assert_equal "$(find "$SANDBOX_HOME/.claude/projects" -name '*.jsonl' | grep -c '')" 1
  assert_equal "$(grep -rl side- "$SANDBOX_HOME")" ""
}

# bats test_tags=real
@test "a side question that failed or timed out does not reach the next" {
  run_script 'ask --once %status 400; ask --once %history; ask --once --timeout 1 %hang; ask --once %history'
  assert_output '["%history"]' '["%history"]'
}

@test "repeated side questions share one warm claude, beside the conversation's" {
  run_script 'ask a; ask --once b; ask c; ask --once d; echo e | ask --once; echo "$(ask --once f)"'
  assert_output "echo: "{a,b,c,d,e,f}
  assert_equal "$(claude_start_count)" 2
}

# bats test_tags=real
@test "--lean sends no tools, and a request of under 5 KB that holds no earlier question" {
  run_script 'ask --lean hello; ask --lean %history'
  assert_output "echo: hello" '["%history"]'
  local request
  request=$(tail -n 1 "$API_REQUEST_LOG")
  refute_contains "$request" '"tools":[{'
  ((${#request} < 5000)) || fail "the request has ${#request} characters"
}

@test "side questions with many system prompts leave a bounded number of processes" {
  start_script 'for n in 1 2 3 4 5 6; do ask --system "prompt $n" q; done; ask --once %wait $SANDBOX/gate'
  wait_at_gate
  (($(running_claudes | grep -c '') <= 2)) || fail "running: $(running_claudes)"
  open_gate
  finish_script
}

@test "the idle stop ends the claudes of side questions and chats" {
  start_terminal
  run_command 'CC_SHELL_IDLE_MINUTES=0.005; ask --once a; ask --lean b; ask --chat c d' 0
  wait_until eval '[[ -z $(running_claudes) ]]'
  run_command 'ask --chat c %history' 0
  assert_screen '^\["d","%history"\]$'
}

# bats test_tags=real
@test "--system and --role add to the system prompt of one side question" {
  write_role pirate <<<"Speak as a pirate."
  run_script 'ask one; ask --system "Be terse." --role pirate %history; ask --once two; ask %history'
  assert_output "echo: one" '["%history"]' "echo: two" '["one","%history"]'
  assert_contains "$(system_prompt 2)" "Speak as a pirate."
  assert_contains "$(system_prompt 2)" "Be terse."
  refute_contains "$(system_prompt 3)$(system_prompt 4)" pirate
}

@test "a role with a BOM, CRLF and a non-ASCII name is read as its text" {
  printf '\357\273\277Première ligne\r\n日本語\r\n' | write_role 'rédacteur en chef'
  run_script "ask --role 'rédacteur en chef' hello"
  assert_contains "$(system_prompt 1)" 'Première ligne\n日本語'
  refute_contains "$(system_prompt 1)" $'\357\273\277'
}

@test "a role that is not UTF-8 is not garbled in silence" {
  printf 'R\351ponds en fran\347ais\n' | write_role latin
  run_script 'ask --role latin hello'
  assert_matches "$stderr" 'latin\.md.*UTF-8'
}

@test "a role that was edited applies to the next question" {
  write_role r <<<"first wording"
  run_script 'ask --role r a; echo second wording >~/.config/cc-shell/roles/r.md; ask --role r b'
  assert_contains "$(system_prompt 2)" "second wording"
}

@test "an unknown role is a usage error that names the file to write and the roles there are" {
  write_role pirate <<<"Speak as a pirate."
  run_script 'ask --role parrot hello'
  assert_status 2
  assert_matches "$stderr" 'roles/parrot\.md.*pirate'
  assert_equal "$(api_request_count)" 0
}

# bats test_tags=real
@test "a role given with --chat stays with that chat in a later shell" {
  write_role pirate <<<"Speak as a pirate."
  run_script 'ask --chat c --role pirate one'
  run_script 'ask --chat c %history'
  assert_output '["one","%history"]'
  assert_contains "$(system_prompt 2)" "Speak as a pirate."
}

# bats test_tags=real
@test "a role given to a chat that has begun reaches the model" {
  write_role pirate <<<"Speak as a pirate."
  run_script 'ask --chat c one; ask --chat c --role pirate two'
  assert_status 0
  assert_contains "$(tail -n 1 "$API_REQUEST_LOG")" "Speak as a pirate."
}
