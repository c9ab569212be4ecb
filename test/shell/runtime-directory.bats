# bats file_tags=thorough
load helpers

@test "the runtime directory is closed to others whatever the umask, and holds no question or environment after its answer" {
  run_bare_script <<'EOF'
umask 000; eval "$(cc-shell init $SHELL_NAME)"
echo one | ask; ls -ld "${CC_SHELL_SOCKET%/*}"; umask
ask private-words >/dev/null; ask /help >/dev/null; echo "${CC_SHELL_SOCKET%/*}"
find "${CC_SHELL_SOCKET%/*}" -type f -exec grep -l -e private-words -e not-a-real-key {} +
EOF
  assert_matches "${lines[1]}" "^drwx------.* $SANDBOX/run/"
  assert_matches "${lines[2]}" '^0+$'
  assert_matches "${lines[3]}" "^$SANDBOX/run/[^/]*\$"
  assert_equal "${lines[*]:4}" ""
}

# bats test_tags=bash
@test "without a usable XDG_RUNTIME_DIR it goes to TMPDIR" {
  mkdir "$(printf 'long%.0s' {1..30})"
  for base in "" /no/such/directory relative "$PWD"/long*; do
    sandbox_export "XDG_RUNTIME_DIR=$base"
    run_script 'ask one; echo "$CC_SHELL_SOCKET"'
    assert_matches "$output" $'^echo: one\n'"$SANDBOX/tmp/"
  done
}

@test "the conversation survives a cleaner that removes the directory" {
  run_script 'ask one; rm -rf "${CC_SHELL_SOCKET%/*}"; echo two | ask; ask %history'
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
  assert_stderr ""
}

# As the cleaner of macOS does. The first round shows that the settings have been seen.
clean_regular_files() {
  directory=$(dirname "$(<socket)")
  wait_until test -e "$directory/pid"
  rm "$directory/pid"
  wait_until test -e "$directory/pid"
  find "$directory" -type f -delete
}

# bats test_tags=old-shells
@test "a waiter and a helper put back what a cleaner of regular files took, so that --join finds the shell's settings" {
  start_terminal
  run_command 'echo $CC_SHELL_SOCKET >socket'
  local model
  for model in haiku opus; do
    run_command "CLAUDE_MODEL=$model"
    clean_regular_files
    run in_sandbox env "CC_SHELL_SOCKET=$(<socket)" cc-shell ask --join %model
    assert_matches "$output" "^claude-${model}[^ ]*\$"
  done
  wait_until test -e "$directory/shell.json"
}

# bats test_tags=bash
@test "the guard of a killed helper still cleans up after a cleaner of regular files" {
  run_script 'ask one; kill -STOP $CC_PID; find "${CC_SHELL_SOCKET%/*}" -type f -delete; kill -KILL $CC_PID'
  assert_output "echo: one"
}

# bats test_tags=bash
@test "with no coprocess, a helper is closed, or replaced when stuck, after a cleaner of regular files" {
  sandbox_export 'CC_SHELL_TEST_TIMERS={"accept":1500}'
  run_bare_script <<'EOF'
eval "$(cc-shell init bash3)"
clean() { helper=$CC_PID; find "${CC_SHELL_SOCKET%/*}" -type f -delete; }
ask one; kill -STOP $CC_PID; clean; ask %history; ps -o stat= -p $helper | grep -v Z
clean; cc_close; ps -o stat= -p $helper | grep -v Z
EOF
  assert_output "echo: one" '["one","%history"]'
  assert_stderr ""
}

# replace_directory CODE: CODE puts something else at $directory, which a question must leave empty.
replace_directory() {
  run_script 'ask one; directory=${CC_SHELL_SOCKET%/*}; rm -rf "$directory"; '"$1"'
ask %history; ls -A "$directory/"; rm -rf "$directory"'
  assert_output "echo: one" '["one","%history"]'
}

@test "a link that stands in the directory's place is not followed" {
  replace_directory 'mkdir -m 700 target; ln -s "$PWD/target" "$directory"'
}

# bats test_tags=bash
@test "another user's directory in its place is not used" {
  ((EUID == 0)) || skip "needs root, to give a directory away"
  replace_directory 'mkdir -m 777 planted; chown 65534 planted; mv planted "$directory"'
}

@test "the conversation survives the loss of the directory and the helper together" {
  run_script 'ask one; rm -rf "${CC_SHELL_SOCKET%/*}"; kill -KILL $CC_PID; ask %history'
  assert_output "echo: one" '["one","%history"]'
}
