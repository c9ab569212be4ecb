load helpers

# bats test_tags=real
@test "/log shows the questions and answers, the newest too, and no question that was taken back" {
  mkdir elsewhere
  run_script '{ ask one; ask %status 400; cd elsewhere; ask -- two @x; } >/dev/null; ask /log'
  assert_output "> one" "" "echo: one" "" "> two @x" "" "echo: two @x"
}

@test "/log and /chats start no claude, and say so when there is nothing" {
  run_script 'ask /log && ask /chats && ask --json /chats'
  assert_status 0
  assert_output "[]"
  assert_matches "$stderr" 'nothing has been asked.*no conversations'
  assert_equal "$(claude_start_count)" 0
}

# bats test_tags=real
@test "/chats lists past conversations, the newest first, and no side question" {
  run_script 'ask --chat work first; ask --chat work again'
  run_script 'ask --once side; echo data | ask second'
  run_script 'ask --json /chats'
  assert_equal "$(json_field "$output" length)" 2
  assert_equal "$(json_field "$output" 0 title)" second
  assert_equal "$(json_field "$output" 1 name) $(json_field "$output" 1 turns)" "work 2"
  run_script 'ask /chats'
  assert_matches "${lines[2]}" 'work .* first$'
}

# bats test_tags=real
@test "/resume by id makes an ended shell's conversation this shell's" {
  mkdir elsewhere
  run_script 'ask --json one'
  run_script 'cd elsewhere; ask other; ask /resume $1 >/dev/null; ask %history' "$(json_field "$output" conversation_id)"
  assert_output "echo: other" '["one","%history"]'
}

@test "after /resume by name, plain questions join that chat, until /new" {
  run_script 'ask --chat work one; ask /resume work; ask two; ask /new; ask three'
  run_script 'ask --chat work %history'
  assert_output '["one","two","%history"]'
}

# bats test_tags=real
@test "resuming a conversation that a live shell holds does not fork it" {
  start_terminal
  run_command 'ask --json one >first' 0
  run_script 'ask /resume $1; ask two' "$(json_field "$(<first)" conversation_id)"
  run_command 'ask %history' 0
  assert_screen '^\["one","two","%history"\]$'
}

@test "/resume of something unknown, or of nothing, keeps the conversation" {
  run_script 'ask one; ask /resume nowhere; echo $?; ask /resume; echo $?; ask %history'
  assert_output "echo: one" 2 2 '["one","%history"]'
  assert_matches "$stderr" 'nowhere.*/chats'
}

@test "/resume says so when claude has deleted an unnamed transcript" {
  run_script 'ask --json one'
  delete_transcripts
  run_script 'ask /resume $1' "$(json_field "$output" conversation_id)"
  assert_status 2
  assert_contains "$stderr" gone
}
