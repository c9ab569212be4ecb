load helpers

# bats test_tags=zsh,fish
@test "an unquoted glob after -f attaches every match at a prompt" {
  echo first >a.js
  echo second >b.js
  start_terminal
  run_command 'ask -f *.js review' 0
  assert_matches "$(<"$API_REQUEST_LOG")" 'first.*second'
}

# bats test_tags=zsh,bash,bash3
@test "-f takes a process substitution, or a descriptor of the user's" {
  local fd
  for fd in 3 4 5 6 7; do echo "attached $fd" >"file$fd"; done
  run_script 'ask -f <(echo substituted) read; for fd in 3 4 5 6 7; do eval "ask -f /dev/fd/$fd read $fd<file$fd"; done'
  assert_contains "$output" $'\nsubstituted\n'
  for fd in 3 4 5 6 7; do assert_contains "$output" $'\n'"attached $fd"$'\n'; done
}
