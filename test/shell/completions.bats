# bats file_tags=thorough
load helpers

COMPINIT=''
[[ $TEST_SHELL != *zsh* ]] || COMPINIT='autoload -Uz compinit; compinit -u -D'

# completes TYPED PATTERN
completes() {
  type_text "$1"
  press Tab
  wait_for_last_line "\]> $2\$"
  press C-u
  wait_for_prompt
}

# bats test_tags=all-shells,old-shells
@test "ask completes models, files, roles, chats, and every option and slash command of --help" {
  mkdir -p "$SANDBOX_HOME/.config/cc-shell/roles"
  touch "$SANDBOX_HOME/.config/cc-shell/roles/reviewer.md"
  mkdir -p "$SANDBOX_HOME/.local/state/cc-shell/chats/%43arted-off"
  run_script "ask --chat 'Café notes' one; ask --help >$SANDBOX/help"
  touch notes.txt
  RC_BEFORE=$COMPINIT start_terminal 120 60
  completes 'ask --sch' 'ask --schema=?'
  completes 'ask -q /resu' 'ask -q /resume'
  completes 'ask -m hai' 'ask -m haiku'
  completes 'ask /model hai' 'ask /model haiku'
  completes 'ask -f not' 'ask -f notes.txt'
  completes 'ask explain not' 'ask explain notes.txt'
  completes 'ask --role rev' 'ask --role reviewer'
  completes 'ask --chat Ca' 'ask --chat Café\\ notes'
  completes 'ask /resume Ca' 'ask /resume Café\\ notes'
  completes 'ask --chat=Ca' 'ask --chat=Café\\ notes'
  completes 'ask --effort x' 'ask --effort xhigh'
  completes 'ask /status --jso' 'ask /status --json'
  completes 'ask /fix -qm hai' 'ask /fix -qm haiku'

  local name names start listed
  names=$(grep -Eo '^ +(-., )?(--|/)[a-z-]+' "$SANDBOX/help" | grep -Eo '(--|/)[a-z-]+' | LC_ALL=C sort)
  assert_matches "$names" '--schema.*/resume'
  [[ $SHELL_NAME != bash ]] || run_command "bind 'set show-all-if-ambiguous on'"
  clear_terminal
  for name in $names; do
    if [[ $name == /* ]]; then start=/; else start=--; fi
    if [[ $start != "${listed:-}" ]]; then
      press C-u
      type_text "ask $start"
      press Tab
      wait_for_screen "(^| )$name( |=|\$)"
      # fish shows only a few rows of a long list at first.
      if screen_matches 'more rows'; then press Tab; fi
      listed=$start
    fi
    wait_for_screen "(^| )$name( |=|\$)"
  done
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "ask completes @paths, quoted as claude needs them, and the user's own commands" {
  mkdir -p .git .claude/commands/git "in/my dir" "$SANDBOX_HOME/.claude/skills/deploy" ../.claude/commands
  touch .claude/commands/git/sync.md ../.claude/commands/gist.md "$SANDBOX_HOME"/{.claude/skills/deploy/SKILL.md,plan.md}
  touch 'in/my dir/$(touch ran).txt' in/main.ts '.claude/commands/gi$(touch ran).md'
  cd in
  RC_BEFORE=$COMPINIT start_terminal
  completes 'ask /gi' 'ask /git:sync'
  completes 'ask -q /depl' 'ask -q /deploy'
  completes 'ask @~/pl' 'ask @\\?~/plan.md'
  completes "ask what's in @ma" "ask what's in @main.ts"
  completes 'ask "explain @ma' 'ask "explain @main.ts'
  type_text 'ask explain @my'
  press Tab Tab Enter
  wait_for_screen '^echo: explain @"my dir/\$\(touch ran\).txt"$'
  [[ ! -e ran ]]
}

# bats test_tags=all-shells
@test "cc-shell completes its commands and options, also when compinit runs after loading, and completion follows --cmd" {
  RC_AFTER=$COMPINIT start_terminal
  completes 'cc-shell doc' 'cc-shell doctor'
  completes 'cc-shell init z' 'cc-shell init zsh'
  completes 'cc-shell init zsh --no-k' 'cc-shell init zsh --no-keys'
  completes 'cc-shell serve --po' 'cc-shell serve --port=?'
  completes 'cc-shell ask --lea' 'cc-shell ask --lean'

  RC_BEFORE=$COMPINIT RC_LOAD="eval \"\$(cc-shell init $SHELL_NAME --cmd ai)\"" start_terminal
  completes 'ai --lea' 'ai --lean'
}
