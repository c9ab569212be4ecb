load helpers

@test "an unquoted glob after -f attaches every match at an interactive zsh prompt" {
  only_in zsh
  echo first >a.js
  echo second >b.js
  start_terminal
  run_command 'ask -f *.js review' 0
  assert_matches "$(<"$API_REQUEST_LOG")" 'first.*second'
}

@test "-f takes a process substitution" {
  run_script 'ask -f <(echo substituted) read'
  assert_contains "$output" $'\nsubstituted\n'
}

@test "-f takes a descriptor of the user's" {
  local fd
  echo attached >file
  for fd in 3 4 5 6 7; do
    run_script "ask -f /dev/fd/$fd read $fd<file"
    assert_contains "$output" $'\nattached\n'
  done
}
