load helpers
load lifecycle

# bats test_tags=real
@test "the conversation follows several changes of directory, back and forth" {
  mkdir a b
  run_script <<'EOF'
ask one
cd a; ask two
cd ../b; ask three
cd ../a; ask four
cd ..; ask five
cd b; ask %history
ask /status | row turns
EOF
  assert_equal "${lines[*]:5}" '["one","two","three","four","five","%history"] 6'
  assert_stderr ""
  assert_equal "$(claude_start_count)" 6
  assert_contains "$(claude_args)" --resume
}

# bats test_tags=real
@test "tools run in the new directory, whatever its name, and the conversation keeps its id" {
  local name=$'it\'s $(a) é dir'
  mkdir "$name"
  run_script <<'EOF'
ask one >/dev/null
ask /status | row conversation_id
cd it*
ask --allow Bash '%tool Bash {"command":"touch made"}' >/dev/null
ask /status | row conversation_id
EOF
  [[ -e $name/made ]]
  assert_matches "${lines[0]}" '^[0-9a-f-]{36}$'
  assert_equal "${lines[1]}" "${lines[0]}"
}

@test "a cd and back between two questions restarts nothing" {
  run_script 'ask one; cd /; cd - >/dev/null; ask two'
  assert_output "echo: one" "echo: two"
  assert_equal "$(claude_start_count)" 1
}

@test "a question from a subshell in another directory joins the conversation and runs there" {
  mkdir a
  run_script 'ask one; (cd a && ask two); ask %history'
  assert_equal "${lines[2]}" '["one","two","%history"]'
  assert_equal "$(claude_cwd 2) $(claude_cwd 3)" "$PWD/a $PWD"
}

# bats test_tags=real
@test "a deleted directory is named, nothing is sent, and the conversation goes on elsewhere" {
  mkdir doomed
  run_script <<'EOF'
cd doomed; ask one
rmdir "$PWD"
ask lost; echo "status $?"
cd "$SANDBOX/work"; ask %history
EOF
  assert_output "echo: one" "status 2" '["one","%history"]'
  assert_contains "$stderr" "$PWD/doomed no longer exists"
}

@test "a directory that was made again under the same name gets a new claude" {
  mkdir a
  run_script <<'EOF'
cd a; ask --allow Bash one
cd ..; mv a old; mkdir a; cd a
ask --allow Bash '%tool Bash {"command":"touch made"}'
EOF
  [[ -e a/made ]]
}

# bats test_tags=real
@test "a cd after cc_open, before any turn, just starts there" {
  mkdir a
  run_script 'cc_open; cd a; ask %history'
  assert_output '["%history"]'
  assert_stderr ""
}

# bats test_tags=real
@test "answers that followed a retry are still there after a cd" {
  run_script "ask %status 529 1; ask %drop first; ask three; cd ..; ask $(sees recovered); ask $(sees 'alpha beta gamma')"
  assert_output recovered "alpha beta gamma" "echo: three" true true
}
