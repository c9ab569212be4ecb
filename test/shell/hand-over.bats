# bats file_tags=thorough
load helpers

# hand COMMAND [WORDS]: asks a question in whose turn claude hands that command over, and waits until it can be run.
hand() {
  printf '%%tool mcp__cc-shell__run {"command":"%s"}' "$1" >"$SANDBOX/question"
  start_command "${2:-ask} \"\$(cat \$SANDBOX/question)\""
  wait_for_command "${1##*\\n}"
}

wait_for_command() {
  if [[ $SHELL_ENTRY == bash3 || -n ${NO_KEYS:-} ]]; then
    wait_until hint_is_last
    press Up
  fi
  wait_until line_holds "$1"
}

hint_is_last() { [[ $(screen_text) =~ gets\ its\ output(.ask:\ warning[^[]*)?.\[[0-9]+\]\>$ ]]; }
line_holds() { [[ $(screen_text) == *[\ $'\n']"$1"?($'\n}') ]]; }

wait_for_requests() { wait_until has_requests "$1" && wait_for_prompt; }
has_requests() { (($(api_request_count) >= $1)); }

# bats test_tags=real,all-shells,old-shells
@test "the README's scene: claude reads why make failed, hands sudo over, and goes on by itself" {
  in_sandbox "$REPO/test/support/zlib-scene.sh"
  sandbox_export "PATH=$SANDBOX_HOME/bin:$SANDBOX/bin:$REPO/bin:${TEST_NODE%/*}:/usr/bin:/bin" CC_SHELL_CONTEXT=failed 'CLAUDE_ALLOWED_TOOLS=Bash(make)'
  READABLE=1 start_terminal
  run_command make 2
  run_command 'git status -s; ls' 0
  start_command "$([[ $SHELL_ENTRY == bash3 ]] && echo ask || echo '?') why did make fail, and fix it"
  wait_for_command 'sudo apt install zlib1g-dev'
  assert_screen '^· Read the output of `make`$'
  refute_screen 'ToolSearch|mcp__'
  [[ ! -e $SANDBOX_HOME/zlib.h ]]

  press Enter
  wait_for_last_line 'password:$'
  type_line open-sesame
  wait_for_screen '^It builds now\.$'
  wait_for_prompt 0
  assert_screen '^· Bash make → ok$'
  [[ -e pack ]]
  refute_contains "$(last_request)" open-sesame

  # What claude has said below the command is no part of its output.
  run_command 'ask /last 2 >~/last' 0
  assert_matches "$(<"$SANDBOX_HOME/last")" 'shell: sudo apt.*Setting up zlib1g-dev \.\.\..</terminal>$'
}

# bats test_tags=all-shells,old-shells
@test "a handed command runs in the shell itself, as it was edited" {
  RC_BEFORE='HISTCONTROL=ignoreboth; alias greet="echo hello"' READABLE=1 start_terminal
  hand 'cd /; greet there; printf unended; false'
  press Left Left Left Left Left Left Left
  type_text '.'
  press Enter
  wait_for_requests 3
  assert_matches "$(last_request)" 'shell: cd /; greet there; printf unended\.; false..Exit status: 1.*output:..hello there..unended\...</terminal>'
  last_line_matches '^\[1\]>$'

  hand 'echo $PWD >~/where\necho second line'
  press Enter
  wait_for_requests 6
  assert_matches "$(last_request)" 'where.*second line.*output:..second line..</terminal>'
  assert_equal "$(<"$SANDBOX_HOME/where")" /
  run_command 'echo "$HISTCONTROL."'
  assert_screen '^ignoreboth\.$'
}

# bats test_tags=zsh,bash,fish,old-shells
@test "keys that were typed during the wait do not run a command that lands on the line" {
  start_terminal
  run_command false 1
  start_command "ask -q /fix %wait $SANDBOX/gate"
  wait_at_gate
  type_line ''
  type_text '; touch stray'
  wait_for_screen 'stray'
  open_gate
  wait_for_last_line '\]> released$'
  refute_screen 'not found|Unknown command'
}

# bats test_tags=real,all-shells
@test "s at an approval hands the command over with its warning, and a line that is cleared or replaced sends nothing" {
  mkdir kept
  READABLE=1 start_terminal
  start_command "ask '%tool Bash {\"command\":\"rm -r kept\"}'"
  wait_for_last_line '\[s\]hell'
  press s
  wait_for_screen 'warning: this command'
  wait_for_command 'rm -r kept'
  refute_screen 'denied|interrupted'
  press C-c
  wait_for_prompt
  [[ -d kept ]]
  run_command 'rm -r kept' 0
  assert_equal "$(api_request_count)" 1

  hand 'echo handed over'
  assert_matches "$(last_request)" 'was not run.*rm -r kept'
  press C-u
  run_command 'echo handed over; cat /dev/null' 0
  assert_screen "not claude's command"
  hand 'echo second one'
  press C-a Space Enter
  wait_for_screen '^second one$'
  wait_for_prompt
  assert_equal "$(api_request_count)" 5
}

# bats test_tags=all-shells
@test "the conversation can hand over again, ask for an approval and be interrupted, all without a question" {
  READABLE=1 start_terminal
  printf '%%tool Bash {"command":"touch made"}\n' >first
  printf '%%wait %s/gate\n' "$SANDBOX" >second
  printf '%%tool mcp__cc-shell__run {"command":"cat second"}\n' >third
  hand 'cat first'
  press Enter
  wait_for_last_line '\[s\]hell'
  press y
  wait_for_prompt 0
  [[ -e made ]]

  hand 'cat third' 'false || ask'
  press Enter
  wait_for_command 'cat second'
  press Enter
  wait_at_gate
  press C-c
  wait_for_last_line '^\[0\]>$'
  run_command 'ask %say \"alive\"' 0
  assert_screen '^alive$'
}

# bats test_tags=zsh,bash,fish
@test "a line that was never cleared is an edit however much it has changed, and a suspended one starts no turn" {
  READABLE=1 start_terminal
  hand 'echo one'
  press BSpace BSpace BSpace
  type_line 'two words | cat'
  # Before 5.1, bash cannot tell whether the line was cleared, and so the user has to send this one.
  if [[ $SHELL_NAME == bash ]] && "$SHELL_PROGRAM" -c '((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 501))'; then
    wait_for_screen "not claude's command, so nothing was sent"
    assert_equal "$(api_request_count)" 2
    start_command 'ask -l %say \"seen\"'
  fi
  wait_for_requests 3
  assert_contains "$(last_request)" 'Its output:\ntwo words\n'

  printf '#!/bin/sh\necho started\nexec cat gate\n' >waits && chmod +x waits && mkfifo gate
  hand ./waits
  press Enter
  wait_for_screen '^started$'
  press C-z
  wait_for_screen 'suspended, so nothing was sent'
  assert_equal "$(api_request_count)" 5
  start_command fg
  echo resumed >gate
  wait_for_screen '^resumed$'
  wait_for_prompt
}

# bats test_tags=bash
@test "without our keys, a handed command is one Up away" {
  RC_BEFORE=HISTCONTROL=ignoreboth RC_LOAD='eval "$(cc-shell init bash --no-keys)"' READABLE=1 start_terminal
  NO_KEYS=1 hand 'echo recalled'
  press Enter
  wait_for_requests 3
  assert_contains "$(last_request)" 'Its output:\nrecalled\n'
}
