load helpers
load lifecycle

# bats test_tags=real
@test "a new CLAUDE_MODEL applies to the next question and keeps the conversation" {
  run_script 'ask %model; CLAUDE_MODEL=haiku; ask %model; ask %history'
  assert_contains "${lines[0]}" sonnet
  assert_contains "${lines[1]}" haiku
  assert_equal "${lines[2]}" '["%model","%model","%history"]'
}

# bats test_tags=real
@test "-m beats /model, which beats CLAUDE_MODEL, and each lasts as long as it should" {
  run_script <<'EOF'
CLAUDE_MODEL=haiku
ask /model opus
ask -m sonnet %model
ask %model
cd ..; ask %model
ask /model default
ask %model
EOF
  assert_matches "${lines[*]}" '^claude-sonnet[^ ]* claude-opus[^ ]* claude-opus[^ ]* claude-haiku[^ ]*$'
}

# bats test_tags=real
@test "--allow lasts for one question" {
  run_script <<'EOF'
ask --allow Bash '%tool Bash {"command":"touch first"}'
ask '%tool Bash {"command":"touch second"}'
ask /status | row turns
EOF
  assert_equal "$(ls)" first
  assert_equal "${lines[2]}" 2
}

# bats test_tags=real
@test "/tools beats CLAUDE_ALLOWED_TOOLS until /tools default, in one conversation" {
  run_script <<'EOF'
try() { ask "%tool Bash {\"command\":\"touch $1\"}" >/dev/null; }
ask one
CLAUDE_ALLOWED_TOOLS=Bash; try a
ask /tools Read; try b
ask /tools default; try c
CLAUDE_ALLOWED_TOOLS=; try d
ask %history
EOF
  assert_equal "$(echo *)" "a c"
  assert_matches "${lines[1]}" '^\["one",.*touch a.*touch b.*touch c.*touch d'
}

# bats test_tags=real
@test "tools see a variable that was exported, changed or unset since the last question" {
  run_script <<'EOF'
CLAUDE_ALLOWED_TOOLS=Bash
show() { ask '%tool Bash {"command":"printenv STAGE || echo none"}'; }
ask one
export STAGE=x; show
STAGE=y show
unset STAGE; show
ask /status | row turns
EOF
  assert_output "echo: one" 'tool ran: "x"' 'tool ran: "y"' 'tool ran: "none"' 4
}

@test "a value with quotes, newlines and control characters reaches tools unchanged" {
  run_script <<'EOF'
export STAGE=$'a "b" $(c) `d` \\ \'\né\t\001\ndeclare -x E="f"'
printenv STAGE >expected
ask --allow Bash '%tool Bash {"command":"printenv STAGE >actual"}'
EOF
  cmp expected actual
}

@test "variables that change by themselves, or are not exported, cause no restart" {
  run_script <<'EOF'
ask one
export OLDPWD=/usr COLUMNS=61 LINES=17 SHLVL=9
private=1
ask two
echo "$(ask three)"
echo data | ask four >/dev/null
(ask five)
EOF
  assert_status 0
  assert_equal "$(claude_start_count)" 1
}

# bats test_tags=real
@test "a key that is exported after a missing login is used by the next question" {
  run_script <<'EOF'
key=$ANTHROPIC_API_KEY
ask one
ANTHROPIC_API_KEY=
ask two; echo "status $?"
ANTHROPIC_API_KEY=$key
ask %history
EOF
  assert_output "echo: one" "status 1" '["one","%history"]'
  assert_contains "$stderr" "claude auth login"
}

# bats test_tags=real
@test "the system file applies to new conversations, which keep it across restarts" {
  echo "first-standing-order" >first
  echo "second-standing-order" >second
  run_script <<EOF
CC_SHELL_SYSTEM_FILE=$PWD/first
ask $(sees first-standing-order)
CC_SHELL_SYSTEM_FILE=$PWD/second
cd ..
ask $(sees first-standing-order)
ask $(sees second-standing-order)
ask /new
ask $(sees second-standing-order)
EOF
  assert_output true true false true
}

@test "a bad setting is status 2, is named, and sends nothing" {
  local setting
  for setting in CC_SHELL_IDLE_MINUTES=soon CC_SHELL_IDLE_MINUTES=-1 CC_SHELL_ENGINE=hot CC_SHELL_TRUST=some \
    CC_SHELL_SYSTEM_FILE=missing; do
    run_script "$setting; ask one"
    assert_status 2
    assert_contains "$stderr" "${setting%=*}"
  done
  assert_equal "$(api_request_count)" 0
}
