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

# bats test_tags=real,all-shells,old-shells
@test "the REPL is the shell's conversation, and Ctrl+D leaves with \$REPLY set and the terminal's modes as they were" {
  start_terminal
  run_command 'stty -g >before; ask one'
  open_repl
  enter "it's \$HOME > *" '^echo: it.s \$HOME > \*$'
  leave_repl
  run_command 'echo "<$REPLY>"; ask %history >history; stty -g >after'
  assert_equal "$(<after)" "$(<before)"
  assert_screen '^<echo: it.s \$HOME > \*>$'
  assert_equal "$(<history)" '["one","it'\''s $HOME > *","%history"]'
  assert_one_claude_served
}

# bats test_tags=zsh
@test "the REPL takes a paste as one question, edits its line, applies its options, and recalls in a later shell" {
  start_terminal
  open_repl '--chat work'
  terminal set-buffer $'first\n\tsecond\nthird' \; paste-buffer -p
  wait_for_screen third
  enter " typed" '^third typed$'
  assert_equal "$(api_request_count)" 1
  assert_contains "$(<"$API_REQUEST_LOG")" '"first\n\tsecond\nthird typed"'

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
  run_script 'ask --chat work %history'
  assert_output '["first\n\tsecond\nthird typed","日本 middle end","%history"]'
}

# bats test_tags=real,zsh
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

# bats test_tags=zsh
@test "the REPL reads on after an approval, a slash command and an error, and keeps lines typed during an answer" {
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

  enter '/model haiku' '^[^>].*haiku'
  enter %model '^claude-haiku'
  enter '/clear the cache' '^ask: '
  enter /new 'new conversation'
  enter %history '^\["%history"\]$'
  enter '--not an option' 'echo: +--not an option$'

  type_line "%wait $SANDBOX/gate"
  wait_at_gate
  type_line ahead
  type_line "further ahead"
  open_gate
  wait_for_screen '^echo: ahead$'
  wait_for_screen '^echo: further ahead$'
}

# bats test_tags=zsh
@test "the REPL completes at Tab, lends the terminal to an editor that may fail or get Ctrl+C, and leaves at exit" {
  touch notes.txt nothing.txt
  cat >editor <<'END'
#!/bin/sh
if [ -e edited ]; then stty raw -echo; exit 3; fi
trap 'echo second >>"$1"; touch edited; exit 0' INT
echo "editing in modes $(stty -g)"
while :; do read -r line; done
END
  chmod +x editor
  RC_BEFORE='export VISUAL=./editor' start_terminal 200
  run_command 'stty -g >before'
  open_repl
  type_text $'see @no\t\t'
  wait_for_screen '^notes.txt +nothing.txt$'
  type_text $'e\tfirst'
  press C-x C-e
  wait_for_screen "^editing in modes $(<before)\$"
  press C-c
  wait_for_last_line '^> see @notes.txt first↵second$'
  press C-x C-e
  wait_for_screen '^ask: the editor ./editor failed with status 3'
  wait_for_last_line '^> see @notes.txt first↵second$'
  assert_equal "$(api_request_count)" 0
  enter ' third' '^second third$'
  type_line exit
  wait_for_prompt 0
  run_command 'stty -g >after'
  assert_equal "$(<after)" "$(<before)"
}
