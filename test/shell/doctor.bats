load helpers

# bats test_tags=zsh
@test "doctor sees the settings that ask sees, exported or not" {
  start_terminal
  run_command 'CLAUDE_BIN=/nowhere/claude'
  run_command 'cc-shell doctor' 1
  assert_screen '^FAIL claude .*/nowhere/claude'
}

# bats test_tags=zsh
@test "doctor names the terminal, and only warns when it cannot be read" {
  start_terminal
  run_command 'cc-shell doctor' 0
  assert_screen '^warn terminal .*in tmux, TMUX is not exported'
  run_command "TMUX=$terminal_socket PATH=\$PATH:${TEST_TMUX%/*} cc-shell doctor" 0
  assert_screen '^ok +terminal tmux; '
}

# bats test_tags=thorough,zsh,fish
@test "doctor names the program that has the ? key, and its fix frees the key" {
  local binding fix
  case $SHELL_NAME in
    zsh) binding='zle -N self-atuin-ai-question-mark; bindkey "?" self-atuin-ai-question-mark' ;;
    bash) binding='_atuin_ai_question_mark() { :; }; bind '\''"?": "\C-xq"'\' ;;
    fish) binding='bind "?" _atuin_ai_question_mark' ;;
  esac
  RC_AFTER=$binding start_terminal
  run_command 'cc-shell doctor' 0
  assert_screen "^warn keys +atuin .*atuin init $SHELL_NAME --disable-ai"

  RC_AFTER=${binding//atuin/other} start_terminal
  run_command 'cc-shell doctor' 0
  fix=$(screen_text | sed -n 's/^warn keys .*rc file with: //p')
  RC_AFTER=${binding//atuin/other}$'\n'$fix start_terminal
  run_command 'cc-shell doctor' 0
  refute_equal "$fix" ""
  assert_screen '^ok +keys '
}
