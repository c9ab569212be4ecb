load helpers

# bats test_tags=real
@test "a named chat outlives its shell, goes on in another directory, and is apart from the shell's" {
  mkdir elsewhere
  run_script 'ask --chat work one; ask --chat other two; ask three'
  run_script 'cd elsewhere; ask --chat work %history; ask %history'
  assert_output '["one","%history"]' '["%history"]'
}

# bats test_tags=real
@test "two shells that take turns in one chat lose no turn" {
  start_terminal
  run_command 'ask --chat c one' 0
  run_script 'ask --chat c two'
  run_command 'ask --chat c three' 0
  run_script 'ask --chat c %history'
  assert_output '["one","two","three","%history"]'
}

# bats test_tags=real
@test "a shell waits for another's turn in the same chat" {
  start_script 'ask --chat c %wait $SANDBOX/gate'
  wait_at_gate
  start_terminal 120 20
  start_command 'ask --chat c %history'
  wait_for_last_line 's waiting '
  open_gate
  finish_script
  assert_output released
  wait_for_prompt 0
  assert_screen "^\[\"%wait $SANDBOX/gate\",\"%history\"\]\$"
}

@test "shells that start one chat at the same moment all end up in it" {
  run_bare_script <<'EOF'
for n in 1 2 3; do
  $SHELL -c 'eval "$(cc-shell init $SHELL_NAME)"; ask --chat c a$1; ask --chat c b$1' - $n >/dev/null &
done
wait
cc-shell ask --chat c %history
EOF
  assert_equal "$(grep -o '[ab][0-9]' <<<"$output" | sort | xargs)" "a1 a2 a3 b1 b2 b3"
}

# bats test_tags=real
@test "a named chat survives claude deleting its transcripts, more than once" {
  run_script 'ask --chat c one; ask --chat c two'
  delete_transcripts
  run_script 'ask --chat c three'
  assert_stderr ""
  delete_transcripts
  run_script 'ask --chat c %history; ask --chat c /log'
  assert_equal "${lines[0]}" '["one","two","three","%history"]'
  assert_equal "$(grep '^echo' <<<"$output" | xargs)" "echo: one echo: two echo: three"
}

# bats test_tags=real
@test "the copy holds the last turn even when claude and the helper are killed right after it" {
  run_script 'ask --chat c one; ask --chat c two; kill -KILL $CC_PID $(cut -f 1 $SANDBOX/starts.tsv); cc_close'
  delete_transcripts
  run_script 'ask --chat c %history'
  assert_output '["one","two","%history"]'
}

@test "what is stored is private and versioned, whatever the umask" {
  run_script 'umask 000; ask --chat c one; ask two'
  local state=$SANDBOX_HOME/.local/state/cc-shell
  assert_equal "$(find "$state" ! -type l \( -perm -004 -o -perm -040 \))" ""
  assert_equal "$(json_field "$(<"$state/chats/c/record.json")" version)" 1
}

@test "a record from a later version is refused and left as it is" {
  run_script 'ask --chat c one'
  local record=$SANDBOX_HOME/.local/state/cc-shell/chats/c/record.json
  echo '{"version":99}' >"$record"
  run_script 'ask --chat c two'
  refute_equal "$status" 0
  assert_contains "$stderr" "$record"
  assert_equal "$(<"$record")" '{"version":99}'
}

@test "names may have spaces and accents, differ by case, and cannot be paths" {
  run_script <<'EOF'
ask --chat 'Café 日本' one
ask --chat 'café 日本' %history
ask --chat 'Café 日本' %history
ask --chat ../up two
EOF
  assert_status 2
  assert_output "echo: one" '["%history"]' '["one","%history"]'
}

@test "/new in a named chat empties that chat alone" {
  run_script 'ask own; ask --chat c one; ask --chat c /new; ask --chat c %history; ask %history'
  assert_output "echo: own" "echo: one" '["%history"]' '["own","%history"]'
}
