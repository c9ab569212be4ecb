# bats file_tags=thorough,bash
load helpers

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
