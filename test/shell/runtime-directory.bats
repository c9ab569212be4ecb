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

# bats test_tags=any-shell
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

# replace_directory CODE: CODE puts something else at $directory, which a question must leave empty.
replace_directory() {
  run_script 'ask one; directory=${CC_SHELL_SOCKET%/*}; rm -rf "$directory"; '"$1"'
ask %history; ls -A "$directory/"; rm -rf "$directory"'
  assert_output "echo: one" '["one","%history"]'
}

@test "a link that stands in the directory's place is not followed" {
  replace_directory 'mkdir -m 700 target; ln -s "$PWD/target" "$directory"'
}

# bats test_tags=any-shell
@test "another user's directory in its place is not used" {
  ((EUID == 0)) || skip "needs root, to give a directory away"
  replace_directory 'mkdir -m 777 planted; chown 65534 planted; mv planted "$directory"'
}

@test "the conversation survives the loss of the directory and the helper together" {
  run_script 'ask one; rm -rf "${CC_SHELL_SOCKET%/*}"; kill -KILL $CC_PID; ask %history'
  assert_output "echo: one" '["one","%history"]'
}
