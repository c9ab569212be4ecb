load helpers

write_awkward_text() {
  printf '%s\n' 'start "double" '\''single'\'' \back\\slash\n $(touch ran) `touch ran` ${HOME} !! * %s %n %~' \
    $'tab\there \r return \e[31m escape \001\177 controls' "" "  é ß 日本語 🙂 é" $'\xe2\x80\xa8 \xc2\x83\xc2\x9f \xef\xbb\xbf' \
    '-n' 's 0' '{"type":"result"} end' >text
  { printf 'echo: ' && cat text; } >expected
}

round_trip() {
  write_awkward_text
  run_script <<'EOF'
ask -- "$(cat text)" >words
printf '%s\n' "$REPLY" >reply
ask <text >piped
export AWKWARD="$(cat text)" EMPTY=
CLAUDE_ALLOWED_TOOLS=Bash ask -q '%tool Bash {"command":"printenv AWKWARD EMPTY >seen"}'
EOF
  assert_stderr ""
  for file in words reply; do cmp "$file" expected; done
  # A pipe loses its colour codes, and nothing else.
  LC_ALL=C sed $'s/\e\\[31m//' expected | cmp - piped
  { cat text && echo; } | cmp - seen
  not test -e ran
}

# bats test_tags=real,all-shells
@test "any text survives the round trip, as words, on stdin, in REPLY and in a variable for claude's tools" { round_trip; }

@test "any text survives the round trip under LC_ALL=C" {
  sandbox_export LC_ALL=C
  round_trip
}

# bats test_tags=real,all-shells
@test "a question of 300 KB survives the round trip" {
  "$TEST_NODE" -e 'console.log("line é 日本 \"\\\n".repeat(17000) + "end")' >text
  (($(wc -c <text) > 300000))
  { printf 'echo: ' && cat text; } >expected
  run_script 'ask -- "$(cat text)" >words; printf "%s\n" "$REPLY" >reply'
  assert_stderr ""
  cmp words expected
  cmp reply expected
}

# bats test_tags=all-shells
@test "a pipe gets the answer unaltered, NULs too, with a newline added only when it has none" {
  run_script <<'EOF'
ask '%say "**a**\n\n"' >out; printf '[%s]' "$REPLY" >reply
ask '%say "  b\u0000c "' >>out
ask '%say "-n"' >>out
ask '%say "\u0000a\u0000\u0000b"' >>out
EOF
  assert_status 0
  printf '**a**\n\n  b\0c \n-n\n\0a\0\0b\n' | cmp - out
  printf '[**a**\n\n]' | cmp - reply
}

# bats test_tags=zsh
@test "on a terminal the model's control sequences do nothing" {
  start_terminal
  printf '%s' '%say "a\u001b]2;stolen\u0007b\u001b[2Jc\u009b2Jd"' >question
  run_command 'echo still here; ask <question' 0
  assert_screen '^still here$'
  assert_screen '^a.*d$'
  refute_equal "$(terminal display-message -p '#{pane_title}')" stolen
}
