# shellcheck shell=bash disable=SC2016,SC2154
# Keeps what a release writes. It is a bats file, for the sake of the harness, but not a test. See test/README.md.
# Usage: RELEASE=/path/of/a/built/checkout NAME=COMMIT node_modules/bats/bin/bats test/released/record.bash
load ../shell/helpers
load released

# bats test_tags=real
record() { #@test
  local kept=$BATS_TEST_DIRNAME/${NAME:?}/kept
  mkdir -p "${kept%/*}"
  mkdir "$kept" # never over an earlier one
  ln -s "${RELEASE:?}/bin/cc-shell" "$SANDBOX/bin/cc-shell"

  local shell
  for shell in zsh bash fish; do
    in_sandbox cc-shell init "$shell" | sed "1s|'$RELEASE'|'@PACKAGE@'|; 1s|'$SANDBOX/bin/node'|'@NODE@'|" >"$kept/snippet.$shell"
  done
  write_config
  use_the_release
  close_terminal
  wait_until nothing_runs
  keep_home "$kept/home"
}

write_config() {
  local config=$SANDBOX_HOME/.config/cc-shell
  mkdir -p "$config/roles"
  echo "standing instructions" >"$config/system.md"
  echo "reviewer's instructions" >"$config/roles/reviewer.md"
  printf '%s\n' 'claude_bin = "claude"' 'model = "haiku"' 'allowed_tools = ["Read", "Bash(git log:*)"]' \
    'idle_minutes = 30' 'engine = "warm"' 'trust = "known"' 'system_file = "system.md"' \
    'claude_args = ["--add-dir", "/usr"]' >"$config/config.toml"
}

use_the_release() {
  mkdir -p trusted/distrusted
  run_script <<'SCRIPT'
set -e
ask --chat 'Café notes' --system "the chat's instructions" first
ask --chat 'Café notes' second
ask past one
ask past two
ask --chat moved '%status 529 1'
ask --chat moved here
(cd trusted; ask --chat moved there)
cd trusted; ask /trust
cd distrusted; ask /untrust
SCRIPT
  assert_status 0

  start_terminal
  start_command ask
  wait_for_last_line '^>$'
  type_line "typed in the REPL"
  wait_for_screen '^echo: typed'
  wait_for_last_line '^>$'
  press C-d
  # In /, since the hash of an approval covers the directory, and a sandbox's path never comes back.
  start_command "cd /; ask --chat tools '$APPROVED_CALL'"
  wait_for_last_line 'Allow\?'
  press a
  wait_for_prompt 0
}

nothing_runs() { [[ -z $(sandbox_pids) ]]; }

keep_home() {
  find "$SANDBOX_HOME" -type f ! -path '*/.config/cc-shell/*' ! -path '*/state/cc-shell/*' ! -path '*/.claude/projects/*' -delete
  # The descriptions of claude's own skills are not ours to publish.
  find "$SANDBOX_HOME" -name '*.jsonl' -exec perl -pi -e 's/("skill_listing","content":")(\\.|[^"\\])*/$1/' {} +
  copy_replacing "$SANDBOX_HOME" "$1" "$SANDBOX" @SANDBOX@ "$(as_project_name "$SANDBOX")" @SANDBOX_AS_NAME@
}
