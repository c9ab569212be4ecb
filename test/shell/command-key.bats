load helpers

WORDS='%say "touch made"'

# Types the words and presses the keys, by default Alt+E.
propose() {
  type_text "$1"
  wait_until not last_line_matches '\]>$'
  shift
  press "${@:-M-e}"
}

# bats test_tags=real,zsh,bash,fish,old-shells
@test "Alt+E leaves a command on the line; Enter runs it, and then it is in history" {
  start_terminal
  # These words wrap, and their second row must go too.
  propose "$(printf 'word %.0s' {1..20})$WORDS"
  wait_for_last_line '^\[0\]> touch made$'
  refute_screen %say
  [[ ! -e made ]]
  type_line -too
  wait_until test -e made-too
  wait_for_prompt 0
  press Up
  wait_for_last_line '^\[0\]> touch made-too$'
  press C-u
  run_command "$(list_history) >history"
  refute_contains "$(<history)" %say
}

# bats test_tags=zsh,bash,fish
@test "Alt+E sends the shell, system, directory and conversation but no history, evaluates nothing, and keeps \$REPLY and \$?" {
  mkdir elsewhere
  start_terminal
  run_command 'ask earlier-question; cd elsewhere; (exit 7)' 7
  propose 'it'\''s $(touch typed) * %say "echo $(touch proposed) 日本語"'
  wait_for_last_line '> echo \$\(touch proposed\) 日本語$'
  assert_equal "$(find . -type f)" ""
  local request
  request=$(tail -n 1 "$API_REQUEST_LOG")
  assert_contains "$request" "$SHELL_NAME"
  assert_contains "$request" "$(uname -s)"
  assert_contains "$request" "$PWD/elsewhere"
  assert_contains "$request" 'echo: earlier-question'
  refute_contains "$request" 'exit 7'
  press C-u
  start_command 'echo "$? $REPLY"'
  wait_for_screen '^7 echo: earlier-question$'

  # A command of several lines waits for Enter too. Ctrl+X then A is the same key, but in fish only in vi mode.
  local key=(C-x a)
  [[ $SHELL_NAME != fish ]] || key=(M-e)
  wait_for_prompt
  propose '%say "```sh\ntouch one\ntouch two\n```"' "${key[@]}"
  wait_for_last_line '^ *touch two$'
  assert_equal "$(find . -type f)" ""
  press Enter
  wait_until test -e elsewhere/one -a -e elsewhere/two
}

# bats test_tags=zsh,bash,fish,old-shells
@test "Alt+E shows that it works; Ctrl+C or a failure gives the words back, and the key works again" {
  start_terminal
  propose 'my words %hang'
  wait_for_screen 'asking claude|thinking'
  wait_until test -s "$API_REQUEST_LOG"
  press C-c
  wait_until not screen_matches 'asking claude|thinking'
  wait_for_screen '\]> my words %hang$'
  type_text " more"
  wait_for_screen '\]> my words %hang more$'
  press C-u
  type_text "$WORDS"
  press M-e
  wait_for_last_line '> touch made$'

  press C-u
  wait_for_prompt
  propose 'my words %status 400'
  wait_for_screen 'ask: .*400'
  type_text " more"
  wait_for_screen '\]> my words %status 400 more$'
}

# bats test_tags=zsh,bash,fish
@test "prose goes below the line and the words stay; a destructive command lands with a warning" {
  start_terminal
  propose '%say "Which one do you mean?"'
  wait_for_screen '^ask: .*: Which one do you mean\?$'
  assert_matches "$(screen_text)" $'\]> %say [^\n]*\nask: '
  press C-u
  type_text '%say "rm -rf made"'
  press M-e
  wait_for_screen '^ask: warning: this command'
  wait_for_screen '\]> rm -rf made$'
}

# bats test_tags=zsh,bash,fish,old-shells
@test "an Alt+E of the user's own is left alone" {
  local binding bindings=('bindkey "^[e" backward-kill-word')
  [[ $SHELL_NAME != fish ]] || bindings=('bind \ee backward-kill-word')
  [[ $SHELL_NAME != bash ]] ||
    bindings=('bind '\''"\ee": backward-kill-word'\' 'bind '\''"\ee": "\C-w"'\' 'bind -x '\''"\ee": READLINE_LINE=it'\')
  for binding in "${bindings[@]}"; do
    RC_BEFORE=$binding start_terminal
    propose 'it goes'
    wait_for_last_line '> it$'
  done
  assert_equal "$(claude_start_count)" 0
}

@test "in vi mode, chosen before or after loading, Esc and then e stays a motion, and Ctrl+X then A works in both keymaps" {
  RC_BEFORE=$(vi_mode) start_terminal
  propose 'echo one two' Escape b b Escape e a X Enter
  wait_for_screen '^oneX two$'
  assert_equal "$(claude_start_count)" 0

  RC_AFTER=$(vi_mode) start_terminal
  propose "$WORDS" C-x a
  wait_for_last_line '> touch made$'
  press Enter
  wait_for_prompt 0
  propose '%say "touch second"' Escape 0 C-x a
  wait_for_last_line '> touch second$'
  press Enter
  wait_until test -e second
}

# bats test_tags=zsh,bash,fish
@test "--no-keys binds nothing, and CC_SHELL_KEY chooses another key" {
  # fish's own Alt+E opens the editor.
  RC_BEFORE='export VISUAL=true' RC_LOAD="eval \"\$(cc-shell init $SHELL_NAME --no-keys)\"" start_terminal
  propose 'echo words' M-e Enter
  wait_for_screen '^words$'
  assert_equal "$(claude_start_count)" 0

  local -A keys=([bash]="'\C-t'" [zsh]="'^T'" [fish]='\ct')
  RC_AFTER="CC_SHELL_KEY=${keys[$SHELL_NAME]}" start_terminal
  propose "$WORDS" C-t
  wait_for_last_line '> touch made$'
}

# bats test_tags=zsh
@test "Alt+E works beside zsh-autosuggestions and zsh-syntax-highlighting" {
  need_tool TEST_ZSH_AUTOSUGGESTIONS
  need_tool TEST_ZSH_SYNTAX_HIGHLIGHTING
  RC_AFTER='source $TEST_ZSH_AUTOSUGGESTIONS; source $TEST_ZSH_SYNTAX_HIGHLIGHTING' start_terminal
  propose "$WORDS"
  wait_for_last_line '> touch made$'
  press Enter
  wait_until test -e made
}

@test "Alt+E works under set -u" {
  RC_BEFORE='set -u' start_terminal
  type_text '%say "echo made-up"'
  press M-e
  wait_for_last_line '\]> echo made-up$'
}
