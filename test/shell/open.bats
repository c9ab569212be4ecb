load helpers

# Answers what full-screen claude asks at its first start: the theme, the key, and trust in these directories.
skip_onboarding() {
  mkdir elsewhere
  "$TEST_NODE" -p 'JSON.stringify({
    hasCompletedOnboarding: true,
    theme: "dark",
    customApiKeyResponses: { approved: ["not-a-real-key"] },
    projects: Object.fromEntries(process.argv.slice(1).map((path) => [path, { hasTrustDialogAccepted: true }])),
  })' "$PWD" "$PWD/elsewhere" >"$SANDBOX_HOME/.claude.json"
}

start_open() { start_command "ask $* /open"; }

# Keys that arrive together would count as a paste.
enter_in_claude() {
  wait_for_screen '^❯[^a-z]*($|Try)'
  type_text "$1"
  wait_for_screen "^❯.*$1"
  press Enter
}

say_in_claude_and_leave() {
  enter_in_claude "$1"
  wait_for_screen "echo: $1"
  enter_in_claude /exit
  wait_for_prompt 0
  rm -rf "$SANDBOX"/tmp/claude-* # its own, which it never removes
}

# bats test_tags=real-only
@test "/open goes on in full-screen claude after a cd, and the next question knows what was said there" {
  skip_onboarding
  start_terminal
  run_command 'ask one >/dev/null; cd elsewhere' 0
  start_open
  wait_for_screen 'echo: one'
  say_in_claude_and_leave two
  assert_contains "$(<"$API_REQUEST_LOG")" 'notes from cc-shell no longer apply'
  run_command 'ask %history >history' 0
  assert_matches "$(last_request)" 'no longer apply.*From cc-shell.*goes to a pipe'
  assert_equal "$(<elsewhere/history)" '["one","two","%history"]'
}

# bats test_tags=real-only,zsh
@test "/open can begin a named chat" {
  skip_onboarding
  start_terminal
  start_open '--chat work'
  say_in_claude_and_leave first
  delete_transcripts
  run_script 'ask --chat work %history'
  assert_output '["first","%history"]'
}

# bats test_tags=zsh,fish
@test "/open stops the warm claude first, and a failure there keeps the conversation" {
  start_terminal
  run_command 'ask one' 0
  run_command 'ask /open' 1 # the mock has no full-screen mode
  is_gone "$(claude_pid 1)"
  run_command 'ask %history' 0
  assert_screen '^\["one","%history"\]$'
}
