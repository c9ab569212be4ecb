# bats file_tags=thorough
load helpers

@test "/resume picks in fzf, with a preview, and Esc keeps the conversation" {
  run_script 'ask about apples; ask /new; ask about pears'
  start_terminal
  start_command 'ask /resume'
  wait_for_screen 'echo: about pears'
  press Escape
  wait_for_prompt 1
  clear_terminal
  start_command 'ask /resume'
  wait_for_screen 'echo: about pears'
  type_text apples
  wait_for_screen 'echo: about apples'
  press Enter
  wait_for_prompt 0
  run_command 'ask %history' 0
  assert_screen '"about apples","%history"'
}

@test "a long /log goes through the pager, and a short one does not" {
  RC_AFTER="export PAGER='sed s/^/paged:/'" start_terminal 80 24
  run_command 'ask %words 200 >/dev/null; ask /log' 0
  assert_screen '^w0 w1'
  run_command 'ask %words 400 >/dev/null; ask /log' 0
  assert_screen '^paged:.*w399'
}
