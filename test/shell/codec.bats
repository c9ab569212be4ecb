# bats file_tags=real,bash
load helpers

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
