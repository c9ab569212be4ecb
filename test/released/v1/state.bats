# What a user stored with commit 1c61e01 opens whole. ../record.bash shows what was said and decided.
# bats file_tags=bash
load ../../shell/helpers
load ../released

setup() {
  open_sandbox
  untraced use_kept_home
}

@test "the config and a role are in force" {
  run_script 'ask %model; ask "$1"; ask --role reviewer "$2"' "$(sees 'standing instructions')" "$(sees "reviewer's instructions")"
  assert_matches "${lines[*]}" '^claude-haiku[^ ]* true true$'
  assert_stderr ""
  assert_matches "$(claude_args 1)" 'Read[, ]Bash\(git log:\*\)'
  assert_contains "$(claude_args 1)" "--add-dir /usr"
}

@test "every conversation is listed, with its turns" {
  run_script 'ask --json /chats'
  assert_equal "$(jq -c 'map([.name, .title, .turns]) | map(select(.[0] != "tools")) | sort' <<<"$output")" \
    '[[null,"past one",2],[null,"typed in the REPL",1],["Café notes","first",2]]'
  assert_stderr ""
}

@test "a named chat has its words, its cost and its system prompt, even after claude has deleted its transcript" {
  rm -r "$SANDBOX_HOME/.claude/projects"
  run_script 'chat() { ask --chat "Café notes" "$@"; }; chat --json /cost; chat /log; chat %history; chat "$1"' \
    "$(sees "the chat's instructions")"
  assert_equal "$(json_field "${lines[0]}" cost_usd)" 0.0003
  assert_output "${lines[0]}" "> first" "" "echo: first" "" "> second" "" "echo: second" '["first","second","%history"]' true
  assert_stderr ""
}

@test "a shell's past conversation can be resumed" {
  run_script 'ask --json /chats'
  run_script 'ask /resume "$1" >/dev/null; ask %history' "$(jq -r '.[] | select(.title == "past one").conversation_id' <<<"$output")"
  assert_output '["past one","past two","%history"]'
}

@test "a trusted directory is trusted, and a distrusted one inside it is not" {
  mkdir -p trusted/distrusted
  echo "project instructions" >trusted/CLAUDE.md
  run_script 'cd trusted; ask --once "$1"; cd distrusted; ask --once "$1"' "$(sees 'project instructions')"
  assert_output true false
}

@test "an approval for always holds in its chat, and in no other" {
  run_script 'cd /; ask "$1" >/dev/null; echo "[$(ls ~)]"; ask --chat tools "$1" >/dev/null; ls ~' "$APPROVED_CALL"
  assert_output "[]" made
}

@test "the REPL recalls its history" {
  start_terminal
  start_command ask
  wait_for_last_line '^>$'
  press Up
  wait_for_last_line '^> typed in the REPL$'
}
