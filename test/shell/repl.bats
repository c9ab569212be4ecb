load helpers

open_repl() {
  start_command "ask${1:+ $1}"
  wait_for_last_line '^>$'
}

# enter LINE ANSWER_PATTERN
enter() {
  type_line "$1"
  wait_for_screen "$2"
  wait_for_last_line '^>$'
}

leave_repl() {
  press C-d
  wait_for_prompt 0
}

# bats test_tags=real
@test "the REPL is the shell's conversation, and Ctrl+D leaves with \$REPLY set" {
  start_terminal
  run_command 'ask one'
  open_repl
  enter "it's \$HOME > *" '^echo: it.s \$HOME > \*$'
  leave_repl
  run_command 'echo "<$REPLY>"; ask %history >history'
  assert_screen '^<echo: it.s \$HOME > \*>$'
  assert_equal "$(<history)" '["one","it'\''s $HOME > *","%history"]'
  assert_equal "$(claude_start_count)" 1
}

@test "the REPL edits its line, and recalls it in a later shell" {
  start_terminal
  open_repl
  type_text "middle wrong"
  press C-w C-a
  type_text "日本 "
  press C-e
  enter end '^echo: 日本 middle end$'
  leave_repl
  start_terminal
  open_repl
  press Up
  wait_for_last_line '^> 日本 middle end$'
}

@test "a paste of several lines is one question, sent by Enter" {
  start_terminal
  open_repl
  terminal set-buffer $'first\n\tsecond\nthird' \; paste-buffer -p
  wait_for_screen third
  enter " typed" '^third typed$'
  assert_equal "$(api_request_count)" 1
  assert_contains "$(<"$API_REQUEST_LOG")" '"first\n\tsecond\nthird typed"'
}

# bats test_tags=real
@test "Ctrl+C stops the turn, or drops the line, and the REPL goes on" {
  start_terminal
  open_repl
  enter one '^echo: one$'
  type_line "%pause $SANDBOX/gate"
  wait_for_last_line '^before$'
  press C-c
  wait_for_last_line '^>$'
  type_text "never sent"
  press C-c
  wait_for_last_line '^>$'
  enter %history '^\["one",'
  refute_contains "$(<"$API_REQUEST_LOG")" "never sent"
  leave_repl
}

@test "slash commands work in the REPL, and an error does not end it" {
  start_terminal
  open_repl
  enter one '^echo: one$'
  enter '/model haiku' '^[^>].*haiku'
  enter %model '^claude-haiku'
  enter '/clear the cache' '^ask: '
  enter /new 'new conversation'
  enter %history '^\["%history"\]$'
  enter '--not an option' 'echo: +--not an option$'
}

@test "options given to the REPL apply to each of its questions" {
  start_terminal
  open_repl '--chat work'
  enter one '^echo: one$'
  leave_repl
  run_script 'ask --chat work %history'
  assert_output '["one","%history"]'
}

@test "a line typed during an answer is the next question" {
  start_terminal
  open_repl
  type_line "%wait $SANDBOX/gate"
  wait_at_gate
  type_line ahead
  type_line "further ahead"
  open_gate
  wait_for_screen '^echo: ahead$'
  wait_for_screen '^echo: further ahead$'
}

@test "the REPL asks for approval of a tool, and then reads lines again" {
  start_terminal
  open_repl
  type_line '%tool Bash {"command":"touch made"}'
  wait_for_screen 'Claude wants to'
  wait_for_last_line '\[y|\(y|y\]'
  press y
  wait_for_screen '^tool ran'
  wait_for_last_line '^>$'
  enter next '^echo: next$'
  [[ -e made ]]
}

@test "the REPL leaves the terminal's modes as they were" {
  start_terminal
  run_command 'stty -g >before'
  open_repl
  enter one '^echo: one$'
  leave_repl
  run_command 'stty -g >after'
  assert_equal "$(<after)" "$(<before)"
}
