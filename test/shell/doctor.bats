# bats file_tags=any-shell
load helpers

@test "doctor sees the settings that ask sees, exported or not" {
  start_terminal
  run_command 'CLAUDE_BIN=/nowhere/claude'
  run_command 'cc-shell doctor' 1
  assert_screen '^FAIL claude .*/nowhere/claude'
}
