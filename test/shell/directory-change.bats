load helpers

# bats test_tags=zsh
@test "a cd and back restarts nothing, and a subshell asks in its own directory, whatever its name" {
  local name=$'it\'s $(a) é dir'
  mkdir "$name"
  run_script 'ask one; cd /; cd - >/dev/null; ask two; (cd it* && ask three); ask %history'
  assert_output "echo: one" "echo: two" "echo: three" '["one","two","three","%history"]'
  assert_equal "$(claude_start_count) $(claude_cwd 2) $(claude_cwd 3)" "3 $PWD/$name $PWD"
}

# bats test_tags=real,all-shells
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
  assert_matches "$stderr" $'^ask: [^\n]*directory[^\n]*$'
}
