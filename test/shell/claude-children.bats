# bats file_tags=real,bash
load helpers
load lifecycle

@test "the shell's exit ends claude and an MCP server that ignores TERM and the end of its stdin" {
  script_tool stubborn 'trap "" TERM; exec linger server'
  echo '{"mcpServers":{"stubborn":{"command":"stubborn"}}}' >.mcp.json
  sandbox_export CC_SHELL_TRUST=all MCP_TIMEOUT=20000 'CC_SHELL_TEST_TIMERS={"termGrace":100}'
  run_script 'cc_open; await server.pid; state-of "$(cat "$SANDBOX/server.pid")"'
  assert_output running
  wait_until is_gone "$(claude_pid)"
  wait_until is_gone "$(pid_of server)"
}
