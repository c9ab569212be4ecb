load helpers

@test "encode prints one user line for its words, or for stdin" {
  run_bare_script 'cc-shell encode 1.10 "a \"b\"" -n é; printf "two\nlines\n" | cc-shell encode; cc-shell encode -- --help'
  assert_equal "${#lines[@]}" 3
  assert_equal "$(json_field "${lines[0]}" type)" user
  assert_equal "$(json_field "${lines[0]}" message)" '{"role":"user","content":[{"type":"text","text":"1.10 a \"b\" -n é"}]}'
  assert_equal "$(json_field "${lines[1]}" message content 0 text)" $'two\nlines'
  assert_equal "$(json_field "${lines[2]}" message content 0 text)" --help
}

@test "encode refuses empty text, which claude would charge for" {
  run_bare_script 'cc-shell encode'
  assert_status 2
  assert_output ""
}

@test "encode ends without a stack trace when its reader is gone" {
  run_bare_script '{ until [ -e gone ]; do sleep 0.05; done; cc-shell encode hello; } | { exec <&-; touch gone; }'
  assert_stderr ""
}

@test "decode stops at a result, and leaves what follows to the next reader" {
  printf '%s\n' 'not JSON' '{"type":"result","result":"unasked","origin":{"kind":"task-notification"}}' \
    '{"type":"result","result":"first é"}' '{"type":"result","result":"second"}' rest >events
  run_bare_script 'cat events | { cc-shell decode; cc-shell decode; cat; }'
  assert_output "first é" second rest
}

@test "decode exits 1 on an error, and when the input ends before a result" {
  echo '{"type":"result","subtype":"success","is_error":true,"result":"API Error: 400"}' >events
  run_bare_script 'cc-shell decode <events; echo $?; cc-shell decode; echo $?'
  assert_output 1 1
  assert_matches "$stderr" 'API Error: 400.*before a result'
}

# bats test_tags=real
@test "encode and decode hold a conversation over a coprocess of the user's own" {
  local connect='exec 5>&"${COPROC[1]}" 6<&"${COPROC[0]}"'
  [[ $SHELL_NAME == bash ]] || connect='exec 5>&p 6<&p'
  run_bare_script <<EOF
coproc claude -p --input-format stream-json --output-format stream-json --verbose
$connect
for question in one %history; do cc-shell encode \$question >&5; cc-shell decode <&6; done
EOF
  assert_output "echo: one" '["one","%history"]'
}
