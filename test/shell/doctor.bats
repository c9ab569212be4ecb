load helpers

line_about() { grep -E "^[a-zA-Z]+ +$1 " <<<"$output"; }

# bats test_tags=real
@test "doctor passes a working set-up without sending a question" {
  run_script 'cc-shell doctor'
  assert_status 0
  assert_equal "$(awk '{ print $1, $2 }' <<<"$output" | sort | xargs)" "ok claude ok config ok login ok node ok shell"
  assert_equal "$(api_request_count)" 0
}

# bats test_tags=real
@test "doctor fails without a login, and names the fix" {
  sandbox_export ANTHROPIC_API_KEY=
  run_script 'cc-shell doctor'
  assert_status 1
  assert_matches "$(line_about login)" '^FAIL.*claude auth login'
}

@test "doctor fails without claude, and names the fix" {
  run_script 'export CLAUDE_BIN=/nowhere/claude; cc-shell doctor'
  assert_status 1
  assert_matches "$(line_about claude)" '^FAIL.*/nowhere/claude.*[iI]nstall'
}

@test "doctor sees the settings that ask sees, exported or not" {
  start_terminal
  run_command 'CLAUDE_BIN=/nowhere/claude'
  run_command 'cc-shell doctor' 1
  assert_screen '^FAIL claude .*/nowhere/claude'
}

@test "doctor fails on a broken config, and still checks the rest" {
  mkdir -p "$SANDBOX_HOME/.config/cc-shell"
  echo 'engine = "hot"' >"$SANDBOX_HOME/.config/cc-shell/config.toml"
  run_script 'cc-shell doctor'
  assert_status 1
  assert_matches "$(line_about config)" '^FAIL.*config\.toml.*engine.*"warm"'
  assert_matches "$(line_about login)" '^ok'
}

@test "doctor gives the line for the rc file when ask is not loaded" {
  run_bare_script 'cc-shell doctor'
  assert_status 0
  assert_contains "$(line_about shell)" "eval \"\$(cc-shell init $SHELL_NAME)\""
}

@test "doctor fails on a login shell that is too old" {
  printf '#!/bin/sh\necho "GNU bash, version 3.2.57(1)-release"\n' >bash
  chmod +x bash
  run_bare_script 'SHELL=$PWD/bash cc-shell doctor'
  assert_status 1
  assert_matches "$(line_about shell)" '^FAIL.*3\.2.*4\.4'
}
