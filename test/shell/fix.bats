# bats file_tags=thorough
load helpers

# It fails with 3, counts its runs, and tells the scripted model what the correction is.
BROKEN='sh -c "echo >>runs; exit 3" %say "touch fixed"'

wait_for_correction() { wait_for_screen '^(\[0\]> )?touch fixed$'; }

assert_fix_is_about_broken() {
  : >"$API_REQUEST_LOG"
  start_command 'ask /fix'
  wait_for_correction
  assert_contains "$(last_request)" 'echo >>runs; exit 3'
  assert_contains "$(last_request)" 'status 3'
}

assert_space_is_private() {
  run_command 'echo older'
  run_command ' false secret' 1
  run_command 'ask /fix' 2
  assert_screen 'leading space'
  assert_equal "$(api_request_count)" 0
}

# with_starship RC_BEFORE|RC_AFTER
with_starship() {
  need_tool TEST_STARSHIP
  mkdir -p "$SANDBOX_HOME/.config"
  printf '%s\n' 'add_newline = false' "format = '\$status> '" '[status]' 'disabled = false' \
    "format = '\\[\$status\\]'" "success_symbol = 'ok'" >"$SANDBOX_HOME/.config/starship.toml"
  local "$1=PS1=; eval \"\$(\$TEST_STARSHIP init $SHELL_NAME)\""
  start_terminal
}

# What bash-preexec does to prompt hooks: it takes the first place, and restores $? for precmd_functions alone.
with_preexec_hook() {
  cat >"$SANDBOX_HOME/preexec" <<'EOF'
bash_preexec_imported=defined
restore() { return "$__bp_last_ret_value"; }
__bp_precmd_invoke_cmd() {
  __bp_last_ret_value=$?
  for hook in "${precmd_functions[@]}"; do restore; "$hook"; done
  true
}
PROMPT_COMMAND=__bp_precmd_invoke_cmd$'\n'$PROMPT_COMMAND
EOF
  local "$1=source ~/preexec"
  start_terminal
}

# bats test_tags=all-shells,old-shells
@test "/fix sends the last line with its status and no older one, a second time too, and runs nothing" {
  local hook='mine() { echo $? >>~/seen; }; PROMPT_COMMAND=mine; precmd_functions+=(mine)'
  [[ $SHELL_NAME != fish ]] || hook='function mine --on-event fish_postexec; echo $status >>~/seen; end'
  RC_BEFORE=$hook start_terminal
  run_command 'echo older-line'
  run_command "$BROKEN" 3
  assert_equal "$(tail -n 1 "$SANDBOX_HOME/seen")" 3 # the user's own prompt hook still gets $?
  run_command 'ask /fix >~/first' 0
  assert_equal "$(<"$SANDBOX_HOME/first")" "touch fixed"
  refute_contains "$(last_request)" older-line
  assert_fix_is_about_broken
  refute_contains "$(last_request)" older-line
  assert_equal "$(ls) $(grep -c '' runs)" "runs 1"
}

# bats test_tags=zsh,bash,fish
@test "Alt+E on an empty line puts the correction there, also after a bare Enter, and except in bash so does /fix" {
  start_terminal
  run_command "$BROKEN" 3
  press Enter M-e
  wait_for_last_line '\]> touch fixed$'
  assert_contains "$(last_request)" 'status 3'
  [[ ! -e fixed ]]

  [[ $SHELL_NAME != bash ]] || return 0
  press C-u
  run_command "$BROKEN" 3
  start_command 'ask /fix'
  wait_for_last_line '^\[0\]> touch fixed$'
  press Enter
  wait_until test -e fixed
}

# bats test_tags=all-shells
@test "nothing is sent from a script, the history file, a line with a leading space, or with a question whose consent was put off" {
  run_script 'false; ask /fix'
  assert_status 2
  assert_contains "$stderr" "no last command"

  echo 'false from-yesterday' >"$SANDBOX_HOME/history"
  RC_BEFORE='HISTFILE=~/history HISTSIZE=100' start_terminal
  run_command 'ask /fix' 2
  run_command clear
  assert_space_is_private

  run_command 'false private-line'
  start_command 'ask why'
  wait_for_last_line 'Send it'
  press Enter
  wait_for_screen 'not now$'
  wait_for_prompt 0
  refute_contains "$(last_request)" private-line
}

# bats test_tags=bash,bash3,old-shells
@test "under HISTCONTROL, which stays as it is, a leading space holds and a repeated command can be fixed" {
  local control
  for control in ignorespace ignoreboth:erasedups; do
    RC_BEFORE="HISTCONTROL=$control" start_terminal
    assert_space_is_private
    run_command 'echo $HISTCONTROL'
    assert_screen "^$control\$"
  done
  for control in ignoreboth 'erasedups HISTTIMEFORMAT="%F "'; do
    RC_BEFORE="HISTCONTROL=$control" start_terminal
    run_command "$BROKEN" 3
    run_command "$BROKEN" 3
    assert_fix_is_about_broken
  done
}

# bats test_tags=bash
@test "with history shared between terminals, /fix sends this terminal's line" {
  RC_BEFORE='HISTFILE=~/history; PROMPT_COMMAND="history -a; history -c; history -r"' start_terminal
  run_command 'echo older'
  echo 'false other-terminal' >>"$SANDBOX_HOME/history"
  run_command "$BROKEN" 3
  assert_fix_is_about_broken
  refute_contains "$(last_request)" other-terminal
}

# bats test_tags=thorough
@test "/fix and \$? work with starship, loaded first or last" {
  local place
  for place in RC_BEFORE RC_AFTER; do
    with_starship $place
    run_command "$BROKEN" 3
    assert_fix_is_about_broken
  done
}

# bats test_tags=bash
@test "/fix works with bash-preexec's kind of hook, loaded first or last" {
  local place
  for place in RC_BEFORE RC_AFTER; do
    with_preexec_hook $place
    run_command "$BROKEN" 3
    assert_fix_is_about_broken
  done
}
