# bats file_tags=thorough
load helpers

# use TOOL JSON: has claude call that tool of ours, and leaves in `got` what the API was then sent.
use() {
  printf '%%tool mcp__cc-shell__%s %s' "$1" "$2" >"$SANDBOX/question"
  run_command 'ask "$(cat $SANDBOX/question)"' 0
  # On a request of the real claude's size, bash's own pattern matching would take many seconds.
  got=$(last_request | sed 's/.*"tool_result"//')
}

# bats test_tags=real,all-shells,old-shells
@test "claude lists the commands, reads an early one by lines, and looks names up, all without secrets" {
  local define='greet() { echo "hello $API_TOKEN" Zq81hunterPPx; }'
  [[ $SHELL_NAME != fish ]] || define='function greet; echo "hello $API_TOKEN" Zq81hunterPPx; end; abbr --add gco git checkout'
  RC_AFTER="CC_SHELL_CONTEXT=always; API_TOKEN=Zq81hunterPPx; HISTCONTROL=ignorespace; $define" READABLE=1 start_terminal
  run_command 'seq 5000; greet'
  run_command ' echo private-words; false'
  run_command "alias ll='ls -lh'"

  use recent '{}'
  assert_matches "$got" 'Number 1 \(status 0.*\): seq 5000; greet.*Number 3 .*alias ll'
  assert_screen '^· Read the list of 2 recent commands$'
  use output '{"command":"seq","from":4999}'
  assert_contains "$got" 'Lines 4999 to 5001 of the 5001 of its output:\n4999\n5000\nhello [masked] [masked]"'
  use lookup '{"name":"ll"}'
  assert_contains "$got" 'ls -lh'
  use lookup '{"name":"greet"}'
  assert_matches "$got" 'function.*hello.*\[masked\]'
  use lookup '{"name":"$(touch${IFS}evaluated)"}'
  assert_contains "$got" 'means nothing in this shell'
  [[ ! -e evaluated ]]
  if [[ $SHELL_NAME == fish ]]; then
    use lookup '{"name":"gco"}'
    assert_contains "$got" 'git checkout'
  fi
  refute_contains "$(<"$API_REQUEST_LOG")" Zq81hunterPPx
  refute_contains "$(<"$API_REQUEST_LOG")" private-words
}

# bats test_tags=zsh,bash,fish
@test "by default a tool shows what it would send and asks, and Alt+E after a success asks for the next command" {
  READABLE=1 start_terminal
  run_command 'echo first-output'
  run_command 'echo second-output'
  start_command "ask '%tool mcp__cc-shell__output {\"number\":1}'"
  wait_for_last_line '^Allow\?'
  assert_screen '^  first-output$'
  refute_contains "$(last_request)" first-output
  press y
  wait_for_prompt 0
  assert_contains "$(last_request)" 'Its output:\nfirst-output"'

  run_command "echo '%say \"echo next\"' | tr -d ."
  assert_equal "$(api_request_count)" 2
  press M-e
  wait_for_last_line '\]> echo next$'
  assert_contains "$(last_request)" 'most likely wants to run next'
}
