load helpers
load lifecycle

# Starts a claude with an MCP server that ignores TERM and the end of its stdin, then runs $1.
with_server() {
  script_tool stubborn 'trap "" TERM; exec linger server'
  echo '{"mcpServers":{"stubborn":{"command":"stubborn"}}}' >.mcp.json
  sandbox_export CC_SHELL_TRUST=all MCP_TIMEOUT=20000
  run_script "cc_open; await server.pid; server=\$(cat \"\$SANDBOX/server.pid\") claude=\$(last-claude); $1"
}

# bats test_tags=real
@test "/new stops claude and its MCP server" {
  with_server 'ask /new; state-of $claude; state-of $server'
  assert_output gone gone
}

@test "/tools stops claude and its MCP server" {
  with_server 'ask /tools Read; state-of $claude; state-of $server'
  assert_output gone gone
}

@test "a new CLAUDE_ALLOWED_TOOLS stops them at the next question" {
  with_server 'CLAUDE_ALLOWED_TOOLS=Read; ask one; state-of $claude; state-of $server'
  assert_output "echo: one" gone gone
}

@test "/untrust stops them" {
  with_server 'ask /untrust; state-of $claude; state-of $server'
  assert_output gone gone
}

@test "the idle stop ends them" {
  with_server 'CC_SHELL_IDLE_MINUTES=0.002; ask one; await-exit $claude; await-exit $server'
  assert_status 0
}

# bats test_tags=real
@test "the shell's exit ends them" {
  with_server 'state-of $server'
  assert_output running
  wait_until is_gone "$(claude_pid)"
  wait_until is_gone "$(pid_of server)"
}

@test "an MCP server does not outlive a claude that was killed" {
  with_server 'kill -KILL $claude; await-exit $server'
  assert_status 0
}

# bats test_tags=real
@test "/new ends a background task" {
  run_script <<'EOF'
ask --allow Bash '%tool Bash {"command":"linger task","run_in_background":true}' >/dev/null
await task.pid
ask /new
state-of "$(cat "$SANDBOX/task.pid")"
EOF
  assert_output gone
}

@test "/new ends a claude that ignores TERM" {
  run_script 'ask %ignore-term %orphan one >/dev/null; ask /new; state-of "$(last-claude)"'
  assert_output gone
}
