load helpers

write_config() {
  CONFIG=$SANDBOX_HOME/.config/cc-shell/config.toml
  mkdir -p "${CONFIG%/*}"
  cat >"$CONFIG"
}

# assert_rejected TOML KEY FIX
assert_rejected() {
  write_config <<<"$1"
  run_script 'ask hello'
  assert_status 2
  assert_contains "$stderr" "$CONFIG"
  assert_contains "$stderr" "$2"
  assert_contains "$stderr" "$3"
  assert_equal "$(claude_start_count)" 0
}

@test "an option beats a slash command, which beats a variable, which beats the file" {
  write_config <<<'model = "from-file"'
  run_script <<'EOF'
ask %model
CLAUDE_MODEL=from-variable
ask %model
ask /model from-command >/dev/null
ask %model
ask -m from-option %model
EOF
  assert_output from-file from-variable from-command from-option
}

@test "an edit of the file applies to the next question, in the same conversation" {
  write_config <<<'model = "first"'
  run_script 'ask %model; echo "model = \"second\"" >$1; ask %model; ask %history' "$CONFIG"
  assert_output first second '["%model","%model","%history"]'
}

@test "XDG_CONFIG_HOME moves the file, which may have a BOM, CRLF and non-ASCII paths" {
  mkdir -p "$SANDBOX/réglages/cc-shell"
  printf '\357\273\277# für mich\r\nmodel = "mine"\r\nsystem_file = "日本.md"\r\n' >"$SANDBOX/réglages/cc-shell/config.toml"
  echo "standing order" >"$SANDBOX/réglages/cc-shell/日本.md"
  sandbox_export "XDG_CONFIG_HOME=$SANDBOX/réglages"
  run_script 'ask %model'
  assert_output mine
  assert_contains "$(<"$API_REQUEST_LOG")" "standing order"
}

# bats test_tags=real
@test "claude_bin, allowed_tools and claude_args reach claude" {
  mv "$SANDBOX/bin/claude" "$SANDBOX_HOME/my claude"
  echo '{"mcpServers":{}}' >mcp.json
  write_config <<EOF
claude_bin = "~/my claude"
allowed_tools = "Bash(node:*)"
claude_args = ["--mcp-config", "$PWD/mcp.json"]
EOF
  run_script "ask '%tool Bash {\"command\":\"node -p 40+2\"}'"
  assert_output 'tool ran: "42"'
  assert_contains "$(claude_args)" "--mcp-config $PWD/mcp.json"
}

@test "an empty variable of tools beats the file's list" {
  write_config <<<'allowed_tools = "Bash"'
  run_script "CLAUDE_ALLOWED_TOOLS=; ask '%tool Bash {\"command\":\"touch made\"}'"
  assert_contains "$output" "tool failed"
  [[ ! -e made ]]
}

@test "an unknown key or a wrong value is named, with the file and the fix" {
  assert_rejected 'modle = "opus"' modle model
  assert_rejected 'engine = "hot"' engine '"warm"'
  assert_rejected 'idle_minutes = -1' idle_minutes "number of minutes"
  assert_rejected 'claude_args = "--debug"' claude_args array
}

@test "a syntax error is named, with the file, the line and the fix" {
  assert_rejected $'# mine\nmodel = opus' 'line 2 (model = opus)' 'key = "value"'
}

@test "a broken file does not stop --help, and mending it needs no new shell" {
  write_config <<<'model = opus'
  run_script 'ask --help >/dev/null; echo $?; ask one; echo $?; : >$1; ask two' "$CONFIG"
  assert_output 0 2 "echo: two"
}
