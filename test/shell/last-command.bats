load helpers

write_makefile() { printf 'all:\n\t@echo "main.c:1: error: zlib.h: No such file or directory"; exit 1\n' >Makefile; }

# Leaves in `sent` what -l would send.
show_last() {
  run_command 'ask /last >~/last' 0
  sent=$(<"$SANDBOX_HOME/last")
}

# bats test_tags=real,zsh,bash,fish,old-shells
@test "a failed build goes with the next question once the user agrees, and /use leaves the answer on the line" {
  write_makefile
  READABLE=1 start_terminal
  run_command 'echo older-output'
  run_command make 2
  start_command '? why'\''s that %say "Install it:\n```sh\ntouch \"zlib!\"\n```"'
  wait_for_last_line 'Send it.*\[y\]es'
  assert_equal "$(api_request_count)" 0
  press y
  wait_for_prompt 0
  assert_screen '^with the output of `make` \(status 2\)$'
  assert_contains "$(last_request)" 'Its output:\nmain.c:1: error: zlib.h'
  refute_contains "$(last_request)" older-output

  start_command 'ask /use'
  wait_for_last_line '^\[0\]> touch ["'\'']zlib'
  [[ ! -e 'zlib!' ]]
  press Enter
  wait_until test -e 'zlib!'
  run_command 'echo next line'
  assert_screen '^next line$'
  assert_equal "$(api_request_count)" 1
}

# bats test_tags=old-shells
@test "/last has the line, status, duration, directory and output, under a prompt of two rows and after our own lines" {
  mkdir there
  RC_AFTER="PS1=\$'top row\\n'\$PS1; CC_SHELL_CONTEXT=never" READABLE=1 start_terminal
  run_command 'cd there; printf "one\n%0150d" 2; (exit 3)' 3
  run_command '? anything' 0
  run_command 'ask --nonsense' 2
  show_last
  assert_matches "$sent" "shell: cd there; printf .*status: 3.Duration: [0-9.]+ s.Directory: $PWD.Its output:.one.0{149}2.</terminal>"

  run_command 'echo joined; false || ask /last >~/last' 0
  assert_matches "$(<"$SANDBOX_HOME/last")" 'shell: echo joined; false.Exit status: 1.*output:.joined.</'
}

# bats test_tags=old-shells
@test "a repeat by !!, a syntax error and a paste are the last command too, and a line that was given up is not" {
  RC_BEFORE='HISTCONTROL=ignoreboth; [[ -z $BASH_VERSION ]] || bind "set enable-bracketed-paste on"' READABLE=1 start_terminal
  run_command 'echo again; false'
  run_command '!!'
  type_line 'echo "given up'
  wait_for_last_line '>$'
  press C-c
  show_last
  assert_matches "$sent" 'shell: echo again; false.*output:.again.</'

  # The same line, given up, is no second run.
  run_command 'echo once'
  press Up
  wait_for_last_line 'echo once$'
  press C-c
  wait_for_prompt
  press Enter
  show_last
  assert_matches "$sent" 'shell: echo once.*output:.once.</'

  run_command 'echo )'
  show_last
  assert_matches "$sent" 'shell: echo \).*output:.*(syntax|parse) error'

  paste_text $'echo one\necho two'
  press Enter
  wait_for_screen '^two$'
  show_last
  # bash 4.4 goes through its prompt hook between pasted lines.
  if "$TEST_SHELL" -c '[[ $BASH_VERSION == 4.* ]]'; then
    assert_contains "$sent" 'shell: echo two'
  else
    assert_matches "$sent" 'shell: echo one.echo two.*output:.one.two.</'
    paste_text $'cd .\necho \\\n  continued'
    press Enter
    wait_for_screen '^continued$'
    show_last
    assert_matches "$sent" 'shell: cd \..echo.*output:.continued.</'
  fi

  paste_text $'echo three\n echo private'
  press Enter
  wait_for_screen '^private$'
  run_command 'ask /last' 2
}

# bats test_tags=zsh,bash,fish
@test "nothing goes by itself from a pipeline, a sourced file, Ctrl+C or a private line, and a failure goes once" {
  echo 'ask sourced' >script
  RC_AFTER='CC_SHELL_CONTEXT=failed HISTCONTROL=ignoreboth; alias q=ask' READABLE=1 start_terminal
  run_command 'ls first-missing'
  run_command 'ask piped | cat' 0
  run_command 'source ./script' 0
  refute_contains "$(<"$API_REQUEST_LOG")" first-missing
  run_command 'q one' 0
  run_command 'q two' 0
  assert_equal "$(screen_text | grep -c '^with the output of `ls first-missing`')" 1

  run_command 'ls second-missing'
  run_command ' ls private-missing second-missing'
  run_command '? three' 0
  start_command 'echo waiting; cat'
  wait_for_last_line '^waiting$'
  press C-c
  wait_for_prompt 130
  run_command '? four' 0
  refute_contains "$(last_request)" waiting
  refute_contains "$(<"$API_REQUEST_LOG")" private-missing
}

# bats test_tags=all-shells
@test "the text of a private line is in no request" {
  RC_AFTER='HISTIGNORE="*ignored*"' start_terminal
  run_command 'echo public'
  run_command ' echo hidden-text'
  [[ $SHELL_NAME != bash ]] || run_command 'echo ignored hidden-text'
  run_command 'echo later'
  run_command '__cc_request ask | cat >~/request'
  assert_contains "$(tr '\0' ' ' <"$SANDBOX_HOME/request")" 'echo public'
  not grep -q hidden-text "$SANDBOX_HOME/request"
}

# bats test_tags=thorough,zsh,bash,fish
@test "no output is sent that a private line's job may have added to" {
  RC_AFTER=CC_SHELL_CONTEXT=never READABLE=1 start_terminal
  mkfifo go end
  echo 'read -r line <go; echo hidden; echo $$ >pid; read -r line <end' >job
  echo 'echo >go; until [ -s pid ]; do sleep 0.03; done' >public
  echo 'echo >end; while ps -o stat= -p "$(cat pid)" | grep -qv Z; do sleep 0.03; done' >finish
  run_command ' sh job &'
  run_command 'sh public'
  show_last
  assert_contains "$sent" 'could not be read'

  # The shell's notice of its end repeats the private line.
  run_command 'sh finish'
  show_last
  assert_contains "$sent" 'could not be read'
  run_command 'echo later'
  show_last
  assert_matches "$sent" 'output:.later.</'
}

# bats test_tags=all-shells,old-shells
@test "the value of a secret variable is masked though it is not exported, and is left nowhere" {
  echo 'got kept-7Qx back' >reply
  RC_AFTER='Api_Token=kept-7Qx' READABLE=1 start_terminal
  run_command 'cat reply'
  run_command 'ask -l hello' 0
  assert_contains "$(last_request)" 'got [masked] back'
  run_command 'ask --allow Bash '\''%tool Bash {"command":"env >environment"}'\' 0
  assert_contains "$(<environment)" HOME=
  not grep -rqD skip kept-7Qx environment "$API_REQUEST_LOG" "$SANDBOX/run"
}

# bats test_tags=bash
@test "without our keys and without the runtime directory, the last command is still found" {
  RC_LOAD='eval "$(cc-shell init bash --no-keys)"' start_terminal
  run_command 'rm -r "$XDG_RUNTIME_DIR"/cc-shell.*; echo removed' 0
  run_command "ask -l $(sees 'echo removed')" 0
  assert_screen '^true$'
}

# bats test_tags=bash,bash3,old-shells
@test "without our keys, /use is one Up away and a failure is still found" {
  RC_LOAD='eval "$(cc-shell init bash --no-keys)"' RC_AFTER=CC_SHELL_CONTEXT=failed READABLE=1 start_terminal
  run_command 'ls missing'
  run_command 'ask '\''%say "```\ntouch made\n```"'\' 0
  assert_screen '^with the output of `ls missing`'
  run_command 'ask /use' 0
  press Up
  wait_for_last_line '> touch made$'
  press Up
  wait_for_last_line '> ask /use$'
  [[ ! -e made ]]
}

@test "/copy reaches tmux's buffer" {
  READABLE=1 start_terminal
  run_command '? %say "```\ncopied é\n```"' 0
  run_command 'ask /copy' 0
  assert_equal "$(terminal show-buffer)" "copied é"
}

# bats test_tags=zsh,bash,bash3
@test "a line that takes a private one in by !! is private too" {
  start_terminal
  run_command ' ls /private'
  run_command 'env !!'
  run_command 'ask /last' 2
  run_command 'ls /public'
  run_command 'env !!'
  run_command 'ask /last' 0
  assert_screen 'shell: env ls /public$'
}

@test "so is one that reaches further back in the history" {
  start_terminal
  run_command ' ls /private'
  run_command 'ls /public'
  run_command 'env !-2'
  assert_screen '^env  ?ls /private$'
  run_command 'ask /last' 2
}
