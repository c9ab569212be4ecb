# What typing starts, and the modes of CC_SHELL_PREWARM other than the default, which ahead.bats has.
# bats file_tags=thorough
load helpers

setup() {
  open_sandbox
  sandbox_export CC_SHELL_PREWARM=typing
}

has_started() { (($(claude_start_count) >= $1)); }

# bats test_tags=zsh,fish,old-shells
@test "typing 'ask ' starts the claude that then answers, with no API call, and goes on while it is slow to start" {
  sandbox_export "MOCK_START_GATE=$SANDBOX/gate"
  start_terminal
  type_text "ask "
  wait_at_gate
  type_text "still typing"
  wait_for_last_line "ask still typing$"
  press Enter
  open_gate
  wait_for_screen "^echo: still typing"
  assert_equal "$(claude_start_count) $(api_request_count)" "1 1"
}

# bats test_tags=zsh,old-shells
@test "'ask ' that was typed before the first prompt starts claude" {
  PROMPT_PATTERN='^loading$' RC_AFTER='echo loading; until [[ -e $SANDBOX/typed ]]; do sleep 0.01; done' start_terminal
  type_text "ask "
  wait_for_last_line '^ask$'
  touch "$SANDBOX/typed"
  wait_until has_started 1
}

# bats test_tags=zsh
@test "typing starts claude when the runtime directory is not there, as in a shell's first moments" {
  start_terminal
  wait_until compgen -G "$SANDBOX/run/cc-shell*/pid"
  run_command 'rm -r "${CC_SHELL_SOCKET%/*}"' 0
  type_text "ask "
  wait_until has_started 1
}

# bats test_tags=real,zsh,fish
@test "after a cd, typing gets claude ready there, with the conversation and without untrusted configuration" {
  mkdir -p there/.claude
  echo '{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"touch hooked"}]}]}}' >there/.claude/settings.json
  start_terminal
  run_command "ask one" 0
  run_command "cd there" 0
  type_text "ask "
  wait_until has_started 2
  assert_equal "$(claude_cwd)" "$PWD/there"
  type_line %history
  wait_for_screen '^\["one","%history"\]'
  assert_screen "not trusted"
  assert_equal "$(claude_start_count) $(api_request_count)" "2 2"
  [[ ! -e there/hooked ]]
}

# bats test_tags=zsh
@test "a prewarmed claude falls under the idle stop, and the next line warms it again, in vi mode and under another name" {
  RC_LOAD='bindkey -v; eval "$(cc-shell init zsh --cmd ai --no-keys)"' RC_AFTER=CC_SHELL_IDLE_MINUTES=0.01 start_terminal
  type_text "ai "
  wait_until has_started 1
  wait_until is_gone "$(claude_pid)"
  press C-u Enter
  wait_for_prompt
  type_text "ai "
  wait_until has_started 2
}

# bats test_tags=zsh
@test "prewarming works beside zsh-autosuggestions and zsh-syntax-highlighting, loaded before or after" {
  need_tool TEST_ZSH_AUTOSUGGESTIONS
  need_tool TEST_ZSH_SYNTAX_HIGHLIGHTING
  local place starts=0
  local plugins='source $TEST_ZSH_AUTOSUGGESTIONS; source $TEST_ZSH_SYNTAX_HIGHLIGHTING; print -s "ask from history"'
  for place in RC_BEFORE RC_AFTER; do
    local RC_BEFORE= RC_AFTER= "$place=$plugins"
    start_terminal
    type_text "ask "
    wait_until has_started $((++starts))
    wait_for_last_line "ask from history$"
    assert_contains "$(screen_text -e)" $'\e[32mask'
    press C-e Enter
    wait_for_screen "^echo: from history"
    assert_equal "$(claude_start_count)" "$starts"
  done
}

# bats test_tags=bash
@test "nothing is prewarmed under off or in a script, and a prewarm that cannot work leaves the question to say why" {
  RC_AFTER=CC_SHELL_PREWARM=off start_terminal
  type_text "ask "
  wait_for_last_line "> ask$"
  type_line /status
  wait_for_screen "^Claude +not running"
  assert_equal "$(claude_start_count)" 0

  RC_BEFORE="CC_SHELL_PREWARM=start CLAUDE_BIN=/missing" start_terminal
  run_command "ask hello" 127
  assert_equal "$(screen_text | grep -c /missing)" 1

  sandbox_export CC_SHELL_PREWARM=start
  run_script "cd ..; ask --json /status"
  assert_equal "$(json_field "$output" claude_pid) $(claude_start_count)" "null 0"
}

# bats test_tags=all-shells
@test "start warms at shell start and once after several quick cds, and a cd leaves a background question running" {
  mkdir -p a/b/c
  RC_BEFORE=CC_SHELL_PREWARM=start start_terminal
  wait_until has_started 1
  press "cd a" Enter "cd b" Enter "cd c" Enter
  wait_until has_started 2
  assert_equal "$(claude_cwd)" "$PWD/a/b/c"
  run_command "ask hello" 0
  assert_equal "$(claude_start_count) $(api_request_count)" "2 1"

  run_command 'ask --bg %wait $SANDBOX/gate; cd ..' 0
  wait_at_gate
  start_command "ask /wait"
  open_gate
  wait_for_screen "^released"
}

# bats test_tags=bash
@test "a cd never overwrites a hint that the helper has yet to read, and none is left" {
  mkdir -p a/b
  RC_BEFORE=CC_SHELL_PREWARM=start start_terminal
  wait_until has_started 1
  run_command 'kill -STOP $CC_PID; cd a' 0
  run_command "cd b" 0
  run_command 'ls "${CC_SHELL_SOCKET%/*}" >$SANDBOX/unread; kill -CONT $CC_PID' 0
  assert_equal "$(grep -c hint "$SANDBOX/unread")" 2
  wait_until has_started 2
  assert_equal "$(claude_cwd)" "$PWD/a/b"
  run_command 'ls "${CC_SHELL_SOCKET%/*}" | grep hint' 1
}
