load helpers

MINE='mine() { echo "$? ${PIPESTATUS[*]} $1" >~/seen; }'

# assert_hook_sees COMMAND STATUS_AND_PIPESTATUS
assert_hook_sees() {
  run_command ": word; $1"
  assert_matches "$(<"$SANDBOX_HOME/seen")" "^$2 "
}

# bats test_tags=bash,bash3,old-shells
@test "a hook of the user's sees \$?, PIPESTATUS and \$_, whatever the command was" {
  RC_BEFORE="$MINE; PROMPT_COMMAND='mine \"\$_\"'" start_terminal
  assert_hook_sees 'true | false | true' '0 0 1 0'
  assert_hook_sees 'true | (exit 3)' '3 0 3'
  assert_hook_sees '! false | true' '1 1 0'
  assert_hook_sees '! false' '0 1'
  assert_hook_sees 'set -o pipefail; (exit 4) | true' '4 4 0'
  assert_hook_sees 'false "last word"' '1 1'
  assert_equal "$(<"$SANDBOX_HOME/seen")" '1 1 last word'
  assert_hook_sees ': "last word"; (true) | (false)' '1 0 1'
  assert_equal "$(<"$SANDBOX_HOME/seen")" '1 0 1 last word'
  run_command 'alias >~/aliases'
  refute_contains "$(grep -v '^alias ?=' "$SANDBOX_HOME/aliases")" __cc_
}

# bats test_tags=bash
@test "PIPESTATUS reaches a hook that is added later, one in an array, and PS1" {
  local rc
  for rc in 'RC_AFTER=PROMPT_COMMAND+="; mine"' 'RC_AFTER=PROMPT_COMMAND="mine; $PROMPT_COMMAND"' \
    'RC_BEFORE=PROMPT_COMMAND=(mine true)' 'RC_AFTER=PROMPT_COMMAND+=(mine)' \
    'RC_AFTER=PS1+="\$(echo \"\$? \${PIPESTATUS[*]} \" >~/seen)"'; do
    # bash runs the later elements of an array only from 5.1 on.
    [[ $rc != *'+=('* ]] || "$TEST_SHELL" -c '[[ $BASH_VERSION > 5.1 ]]' || continue
    local RC_BEFORE="" RC_AFTER=""
    local "$rc; $MINE"
    start_terminal
    assert_hook_sees 'true | false | true' '0 0 1 0'
    rm "$SANDBOX_HOME/seen"
  done
}

# bats test_tags=thorough,bash
@test "starship shows PIPESTATUS, loaded first, first beside another hook, or last" {
  need_tool TEST_STARSHIP
  mkdir -p "$SANDBOX_HOME/.config"
  printf '%s\n' 'add_newline = false' "format = '\$status> '" '[status]' 'disabled = false' 'pipestatus = true' \
    "format = '\\[\$status\\]'" "success_symbol = 'ok'" "pipestatus_format = 'pipe \$pipestatus'" \
    >"$SANDBOX_HOME/.config/starship.toml"
  local rc load='PS1=; eval "$($TEST_STARSHIP init bash)"'
  for rc in "RC_BEFORE=$load" "RC_BEFORE=$load; PROMPT_COMMAND+=';true'" "RC_AFTER=$load"; do
    local RC_BEFORE="" RC_AFTER=""
    local "$rc"
    start_terminal
    type_line 'true | false | true'
    wait_for_screen 'pipe .0.*1.*0'
  done
}
