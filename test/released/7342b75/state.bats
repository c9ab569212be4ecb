# What a user stored with commit 7342b75 and claude 2.1.100 opens whole. ../record.bash shows what was said and decided.
# bats file_tags=zsh
load ../../shell/helpers
load ../released

setup() {
  open_sandbox
  untraced use_kept_home
}

@test "every conversation is listed, with its turns" {
  run_script 'ask --json /chats'
  assert_equal "$(jq -c 'map(select(.name != "tools") | [.name // .title, .turns]) | sort' <<<"$output")" \
    '[["Café notes",2],["moved",3],["past one",2],["typed in the REPL",1]]'
}

# bats test_tags=real
@test "a conversation that claude wrote to two files, with a retry in it, goes on with every turn" {
  rm "$SANDBOX_HOME/.local/state/cc-shell/chats/moved/transcript.jsonl"
  run_script 'ask --chat moved %history; ask --chat moved "$1"' "$(sees recovered)"
  assert_output '["%status 529 1","here","there","%history"]' true
}

@test "a trusted directory is trusted, and a distrusted one inside it is not" {
  mkdir -p trusted/distrusted
  echo "project instructions" >trusted/CLAUDE.md
  run_script 'cd trusted; ask --once "$1"; cd distrusted; ask --once "$1"' "$(sees 'project instructions')"
  assert_output true false
}

@test "an approval for always holds in its chat" {
  run_script 'cd /; ask --chat tools "$1" >/dev/null; ls ~' "$APPROVED_CALL"
  assert_output made
}
