load helpers

SCHEMA='{"type":"object","properties":{"n":{"type":"number"}},"required":["n"]}'

@test "-x prints the first fenced block alone, also with --stream, and sets \$REPLY to it" {
  run_script <<'EOF'
ask -x --stream '%say "Try:\n\n```sh\nif true; then\n  ls\nfi\n```\n\nor\n\n```\nother\n```"'
printf '<%s>\n' "$REPLY"
EOF
  assert_output 'if true; then' '  ls' 'fi' '<if true; then' '  ls' 'fi>'
}

@test "-x prints the whole answer if it has no fence" {
  run_script "ask --code '%say \"only \`prose\` here\"'"
  assert_output 'only `prose` here'
}

# bats test_tags=real
@test "--schema prints the JSON alone, twice over, and stays out of the conversation" {
  run_script 'ask one; ask --schema "$1" %json "{\"n\":1}"; ask --schema "$1" %json "{\"n\":2}"; ask %history' "$SCHEMA"
  assert_output "echo: one" '{"n":1}' '{"n":2}' '["one","%history"]'
  assert_stderr ""
}

@test "--schema reads a file with a BOM and CRLF" {
  printf '\357\273\277%s\r\n' "$SCHEMA" >schéma.json
  run_script 'ask --schema schéma.json %json "{\"n\":1}"'
  assert_output '{"n":1}'
}

# bats test_tags=real
@test "--schema fails, and prints nothing, when the model answers in prose" {
  run_script 'ask --schema "$1" just prose' "$SCHEMA"
  assert_status 1
  assert_output ""
  assert_contains "$stderr" schema
}

# bats test_tags=real
@test "--schema fails when the JSON does not fit" {
  run_script 'ask --schema "$1" %json "{\"n\":\"text\"}"' "$SCHEMA"
  assert_status 1
  assert_output ""
  assert_contains "$stderr" schema
}

# bats test_tags=real
@test "--schema with --chat joins that chat, whose next answer is text again" {
  run_script 'ask --chat c one; ask --chat c --schema "$1" %json "{\"n\":1}"; ask --chat c %history' "$SCHEMA"
  assert_output "echo: one" '{"n":1}' '["one","%json {\"n\":1}","%history"]'
}

@test "a schema that is not JSON, or is missing, is a usage error" {
  run_script 'ask --schema "{nope" question; echo $?; ask --schema none.json question; echo $?'
  assert_output 2 2
  assert_matches "$stderr" 'not valid JSON.*none\.json'
  assert_equal "$(api_request_count)" 0
}

@test "--command prints the command without fence or prose, and never runs it" {
  run_script <<'EOF'
ask --command '%say "touch made"'
ask --command '%say "Here you go:\n\n```bash\ntouch made\n```\n\nThat makes it."'
ask --command '%say "`touch made`"'
ask --command '%say "echo `date`"'
EOF
  assert_output "touch made" "touch made" "touch made" 'echo `date`'
  assert_equal "$(ls)" ""
}

@test "--command keeps a command whole that starts with a capital" {
  run_script <<'EOF'
ask --command '%say "Rscript plot.R `date +%F`"'
EOF
  assert_output 'Rscript plot.R `date +%F`'
}
