load helpers
load lifecycle

# bats test_tags=real,zsh
@test "tools see a variable that was exported, changed or unset since the last question" {
  run_script <<'EOF'
CLAUDE_ALLOWED_TOOLS=Bash
show() { ask '%tool Bash {"command":"printenv STAGE || echo none"}'; }
ask one
export STAGE=x; show
STAGE=y show
unset STAGE; show
ask --json /status | field turns
EOF
  assert_output "echo: one" 'tool ran: "x"' 'tool ran: "y"' 'tool ran: "none"' 4
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "an odd value reaches tools unchanged, and what changes by itself or is not exported causes no restart" {
  run_script <<'EOF'
export STAGE=$'a "b" $(c) `d` \\ \'\né\t\001\ndeclare -x E="f"'
printenv STAGE >expected
CLAUDE_ALLOWED_TOOLS=Bash
ask '%tool Bash {"command":"printenv STAGE >actual"}'
export OLDPWD=/usr COLUMNS=61 LINES=17 SHLVL=9
private=1
ask two
echo "$(ask three)"
echo data | ask four >/dev/null
(ask five)
EOF
  assert_status 0
  cmp expected actual
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=zsh
@test "settings reach the helper without being exported, also when set for one command" {
  run_script <<'EOF'
CC_SHELL_ENGINE=cold ask --json /status | field engine
CLAUDE_MODEL=haiku; ask --json /status | field model
for setting in CC_SHELL_IDLE_MINUTES CC_SHELL_ENGINE CC_SHELL_TRUST CC_SHELL_SYSTEM_FILE; do
  eval "$setting=wrong"; ask one; echo $?; unset $setting
done
EOF
  assert_output cold haiku 2 2 2 2
  assert_matches "$stderr" 'CC_SHELL_IDLE_MINUTES.*CC_SHELL_ENGINE.*CC_SHELL_TRUST.*CC_SHELL_SYSTEM_FILE'
}
