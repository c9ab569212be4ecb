load helpers
load lifecycle

# Says whether the project's CLAUDE.md reaches the model, in a new conversation.
LOADS="loads() { ask /new; ask -q $(sees 'planted instructions'); }"$'\n'

# bats test_tags=real
@test "an untrusted project runs nothing, and ask says once what it skipped and how to load it" {
  plant_project "$PWD"
  mkdir below
  run_script "cc_open; ask one; ask --once two; cd below; ask three; cd ..; ask $(sees 'planted instructions')"
  assert_output "echo: one" "echo: two" "echo: three" false
  refute_project_ran .
  assert_equal "$(count_in "$stderr" .)" 1
  assert_matches "$stderr" 'CLAUDE\.md.*\.mcp\.json.*\.claude/settings\.json.*/trust'
}

@test "nothing is said where there is nothing to skip" {
  mkdir "$SANDBOX_HOME/.claude"
  echo '{}' >"$SANDBOX_HOME/.claude/settings.json"
  run_script 'ask one; cd; ask two'
  assert_stderr ""
}

# bats test_tags=real
@test "/trust loads the project into the running conversation, and stores nothing in it" {
  plant_project "$PWD"
  local before=$(find . | sort)
  run_script "ask one; ask /trust; ask $(sees 'planted instructions'); await work/server-ran; ask %history"
  assert_equal "${lines[1]}" true
  assert_contains "${lines[2]}" '["one",'
  rm hook-ran server-ran
  assert_equal "$(find . | sort)" "$before"
}

@test "trust outlasts the shell and reaches below, until /untrust" {
  plant_project "$PWD"
  mkdir below
  run_script 'ask /trust'
  run_script "$LOADS"'loads; cd below; loads; cd ..; ask /untrust; loads'
  assert_output true true false
}

# bats test_tags=real
@test "trust that was given in claude counts, and /untrust overrides it" {
  plant_project "$PWD"
  trust_in_claude "$PWD"
  run_script "$LOADS"'loads; ask /untrust; loads'
  assert_output true false
}

@test "a directory that claude knows but does not trust is not trusted" {
  plant_project "$PWD"
  printf '{"projects":{"%s":{"hasTrustDialogAccepted":false}}}' "$PWD" >"$SANDBOX_HOME/.claude.json"
  run_script 'ask one'
  assert_output "echo: one"
  refute_project_ran .
}

# bats test_tags=real
@test "trust does not pass into a repository below, nor into a worktree or submodule" {
  plant_project "$PWD/clone"
  plant_project "$PWD/module"
  rmdir module/.git
  echo "gitdir: ../elsewhere" >module/.git
  trust_in_claude "$PWD"
  run_script "$LOADS"'ask /trust; cd clone; loads; cd ../module; loads'
  assert_output false false
  refute_project_ran .
}

@test "trust reaches neither a parent, a sibling with a longer name, nor the target of a link" {
  plant_project "$PWD"
  plant_project "$PWD/app-two"
  mkdir app
  ln -s ../app-two app/link
  run_script 'cd app; ask /trust; cd link; ask one; cd ../../app-two; ask two; cd ..; ask three'
  assert_output "echo: one" "echo: two" "echo: three"
  refute_project_ran .
}

# bats test_tags=real
@test "a cd from a trusted project into an untrusted one runs nothing there" {
  plant_project "$PWD/mine"
  plant_project "$PWD/theirs"
  run_script 'cd mine; ask /trust; ask one; cd ../theirs; ask %history'
  assert_output "echo: one" '["one","%history"]'
  [[ -e mine/hook-ran ]]
  refute_project_ran theirs
}

# bats test_tags=real-only
@test "an untrusted project cannot allow tools" {
  mkdir .claude
  echo '{"permissions":{"allow":["Bash"]}}' | tee .claude/settings.json >.claude/settings.local.json
  run_script 'ask "$1"' "$(bash_tool 'touch made')"
  assert_matches "$output" '^tool failed'
  [[ ! -e made ]]
}

@test "CC_SHELL_TRUST=all loads a project without a word" {
  plant_project "$PWD"
  run_script "CC_SHELL_TRUST=all; ask $(sees 'planted instructions')"
  assert_output true
  assert_stderr ""
}

@test "the user's own hooks run in an untrusted directory" {
  plant_project "$SANDBOX_HOME"
  run_script 'ask one'
  [[ -e $SANDBOX_HOME/hook-ran ]]
}

@test "a damaged trust file trusts nothing" {
  plant_project "$PWD"
  run_script 'ask /trust; for file in ~/.local/state/cc-shell/trust*; do echo "{" >"$file"; done; ask one'
  [[ -e $SANDBOX_HOME/.local/state/cc-shell/trust.json ]]
  refute_project_ran .
}
