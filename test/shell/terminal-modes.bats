load helpers

# A stand-in for a pager. It sets a mode once the question is under way, and notes the modes again at the answer's end.
write_pager() {
  cat >pager <<'EOF'
until [ -e "$SANDBOX/gate.waiting" ]; do sleep 0.05; done
stty -icanon </dev/tty && stty -g </dev/tty >chosen
: >"$SANDBOX/gate"
cat
stty -g </dev/tty >found && stty icanon </dev/tty
EOF
}

keeps_pagers_modes() {
  write_pager
  start_terminal
  run_command "$1 %wait \$SANDBOX/gate | sh pager" 0
  assert_screen '^released$'
  assert_equal "$(<found)" "$(<chosen)"
}

# bats test_tags=all-shells
@test "the end of ask leaves the terminal in the modes that its pager chose" {
  keeps_pagers_modes ask
}

# bats test_tags=zsh
@test "the end of cc-shell ask leaves the terminal in the modes that its pager chose" {
  keeps_pagers_modes 'cc-shell ask'
}

# bats test_tags=zsh
@test "the end of another cc-shell command in the background leaves the terminal in the modes that it has by then" {
  cat >meanwhile <<'EOF'
cc-shell serve --port 0 >url &
until [ -s url ]; do sleep 0.05; done
stty -icanon && stty -g >chosen
kill $! && wait
stty -g >found && stty icanon
EOF
  start_terminal
  run_command 'sh meanwhile' 0
  assert_equal "$(<found)" "$(<chosen)"
}

# bats test_tags=zsh
@test "a pager of ours that is killed does not leave the terminal in its modes" {
  echo 'stty -icanon </dev/tty && : >"$SANDBOX/work/paged" && kill -KILL $$' >pager
  RC_AFTER='export PAGER="sh $SANDBOX/work/pager"' start_terminal 80 10
  run_command 'ask %words 500 >/dev/null' 0
  run_command 'stty -g >before; ask /log; stty -g >after' 0
  [[ -e paged ]]
  assert_equal "$(<after)" "$(<before)"
}
