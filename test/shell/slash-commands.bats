# bats file_tags=zsh
load helpers

@test "/new from a subshell applies to the shell and keeps /model, and a command leaves REPLY alone" {
  run_script <<'EOF'
ask /model haiku; ask one; (ask /new); ask %history
ask --json /status >state
echo "$REPLY"; echo "$CC_PID" >helper
EOF
  assert_output "echo: one" '["%history"]' '["%history"]'
  assert_equal "$(json_field "$(<state)" model) $(json_field "$(<state)" helper_pid)" "haiku $(<helper)"
}
