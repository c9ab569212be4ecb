# bats file_tags=fish
# What fish does in its own way.
load helpers
load lifecycle

AWKWARD='what'\''s "$HOME" (touch a) $(touch b) > c | d; * ? # {e,f} \'

assert_asked() {
  run_command 'printf %s "$REPLY" >~/reply'
  assert_equal "$(<"$SANDBOX_HOME/reply")" "echo: $1"
}

@test "a line that starts with '? ' is asked as typed, also a paste, a repeat from the history and one typed ahead" {
  start_terminal
  run_command "? $AWKWARD" 0
  assert_asked "$AWKWARD"
  run_command '? --help' 0
  assert_asked --help
  run_command '?is 4 > 2' 0
  assert_screen '^echo: is 4 > 2$'
  run_command $'?\xc2\xa0it\'s' 0
  assert_asked "it's"

  local pasted=$'why\'s this:\ntouch made\n  "half'
  paste_text "? $pasted"
  wait_for_last_line half
  press Enter
  wait_for_prompt 0
  press Up
  wait_for_last_line half
  press Enter
  wait_for_prompt 0
  assert_asked "$pasted"

  type_text "? what's "
  paste_text $'it\'s a\\b\n  c'
  wait_for_last_line ' c$'
  press Enter
  wait_for_prompt 0
  assert_asked $'what\'s it\'s a\\b\n  c'

  start_command 'ask %wait $SANDBOX/gate'
  wait_at_gate
  type_line "? it's > early"
  type_line "echo later"
  open_gate
  wait_for_screen "^later$"
  assert_screen "^echo: it's > early$"
  assert_equal "$(api_request_count) $(ls)" "9 "
}

@test "on a line that starts with ask, only apostrophes and wildcards are escaped, and only once" {
  cat >cases <<'END'
ask what's new | less
ask what\'s new | less
ask rock'n'roll isn't the users' café's 2*3
ask rock\'n\'roll isn\'t the users\' café\'s 2\*3
ask what's x | ask what's y | cut -d' ' -f1; echo a'b c'd * | grep it's
ask what\'s x | ask what\'s y | cut -d' ' -f1; echo a'b c'd * | grep it\'s
ask 'what's up, it's me' now
ask 'what\'s up, it\'s me' now
ask what's "$(echo "a'b")" (cut -d'x' (ls *)) C++'s
ask what\'s "$(echo "a'b")" (cut -d'x' (ls *)) C++\'s
ask -m'opus' --system='be brief' "it's" it\'s 'it\'s *' 'a'b 'c' < x.t*
=
ask --system='to be continued
=
END
  cat >check.fish <<'END'
while read -l typed; and read -l wanted
    test $wanted = =; and set wanted $typed
    for line in (__cc_escape_prose $typed) (__cc_escape_prose $wanted)
        test $line = $wanted; or echo $line
    end
    echo -n .
end <cases
END
  run_script 'source $REPO/shell/keys.fish; source check.fish'
  assert_output .......
}

@test "a ? or an Enter of the user's own stays, and --no-keys turns plain words off" {
  RC_AFTER='abbr --add "?" echo mine' start_terminal
  run_command '? abbreviation'
  assert_screen '^mine abbreviation$'

  RC_AFTER='bind \r "commandline -i \" mine\"; commandline -f execute"' start_terminal
  run_command 'echo it is'
  assert_screen '^it is mine$'

  RC_LOAD='cc-shell init fish --no-keys | source' start_terminal
  run_command 'bind | grep -c __cc_' 1
  assert_equal "$(claude_start_count)" 0
}

@test "plain words come before a transient prompt's Enter, and no question runs from a paste or from atuin's pick" {
  # As tide does, this binds Enter when the prompt is first drawn.
  mkdir -p "$SANDBOX_HOME/.config/fish/functions"
  cat >"$SANDBOX_HOME/.config/fish/functions/fish_prompt.fish" <<'END'
function fish_prompt; echo -n "[$status]> "; end
function transient; commandline --is-valid; and echo -n . >>~/redrawn; commandline -f execute; end
bind \r transient
END
  cat >"$SANDBOX_HOME/picker.fish" <<'END'
function _atuin_search; commandline -r '? picked; touch made'; commandline -f execute; end
bind \cg _atuin_search
END
  RC_AFTER='source ~/picker.fish' start_terminal
  perl -pi -e 's/^function fish_prompt.*?end; //' "$SANDBOX_HOME/.config/fish/config.fish"
  run_command 'exec fish'
  run_command "? what's 5 > 3" 0
  assert_screen "^echo: what's 5 > 3$"
  assert_equal "$(<"$SANDBOX_HOME/redrawn")" .

  press C-g
  wait_for_screen '^echo: picked; touch made$'
  wait_for_prompt 0
  paste_text $'echo "one\n? quoted"\n? it\'s; touch made\necho two'
  wait_for_last_line 'echo two$'
  press Enter
  wait_for_screen '^two$'
  assert_screen '^\? quoted$'

  run_command 'bind \r backward-char execute'
  run_command "? it's rebound" 0
  assert_screen "^echo: it's rebound$"
  assert_equal "$(api_request_count) $(ls)" "3 "
}

@test "what is typed at read is neither rewritten nor sent, and a syntax error is reported as by fish alone" {
  start_terminal
  start_command 'read -P "word: " typed'
  wait_for_last_line '^word:'
  type_text "? it's"
  press M-e Enter
  run_command 'echo "got $typed"'
  assert_screen "^got \? it's$"
  assert_equal "$(api_request_count)" 0

  type_line 'echo )'
  wait_for_screen "^fish: Unexpected '\)'"
  refute_screen __cc_
}

@test "the key's message goes below a line that wraps, wherever the cursor is" {
  local line place
  line="$(printf 'word %.0s' {1..20})%say \"Which one do you mean?\""
  for place in End Home; do
    start_terminal 50 20
    type_text "$line"
    press "$place" M-e
    wait_for_screen '^ask: .*Which one do you mean\?$'
    press End
    type_text ' more'
    wait_for_last_line 'more$'
    assert_equal "$(screen_text | tr -d '\n ')" "$(tr -d ' ' <<<"[0]>${line}ask: claude proposed no command: Which one do you mean?[0]>$line more")"
  done
}

@test "in vi mode the key is Ctrl+X then A, and Enter in normal mode asks and goes back to inserting" {
  start_terminal
  run_command "$(vi_mode)"
  type_text '%say "touch made"'
  press C-x a
  wait_for_last_line '> touch made$'
  press Enter
  wait_for_prompt 0
  type_text "? it's > normal"
  press Escape 0 Enter
  wait_for_screen "^echo: it's > normal$"
  run_command 'bind --user \ee' 1
}

@test "Ctrl+C ends a loop and the rest of the line, wherever ask stands" {
  start_terminal
  run_command fish
  local form gate=0
  for form in '@' 'set answer (@)' 'echo data | @' '@ | cat'; do
    start_command "for i in 1 2; ${form/@/ask %wait $SANDBOX/$((++gate))}; touch went-on; end; touch went-on"
    wait_at_gate "$gate"
    press C-c
    wait_for_prompt 130
  done
  [[ ! -e went-on ]]
}

@test "Ctrl+Z does nothing" {
  start_terminal
  # Below another shell, as a session's leader cannot be stopped by Ctrl+Z at all.
  run_command fish
  start_command 'ask %wait $SANDBOX/gate'
  wait_at_gate
  press_suspend_key
  open_gate
  wait_for_screen 'released$'
  wait_for_prompt 0
  assert_one_claude_served
}

@test "the last command is found after 'or', under a prompt of two rows, and never in private mode" {
  # starship leaves no fish_mode_prompt.
  RC_AFTER='functions --erase fish_mode_prompt; function fish_prompt; printf "top row\n[%s]> " $status; end; set CC_SHELL_CONTEXT never' READABLE=1 start_terminal
  run_command 'printf "one\n%0150d" 2; (exit 3)' 3
  run_command '? anything' 0
  run_command 'ask /last >~/last' 0
  assert_matches "$(<"$SANDBOX_HOME/last")" "shell: printf .*status: 3.Duration: [0-9.]+ s.Directory: $PWD.Its output:.one.0{149}2.</terminal>"

  run_command 'echo joined; false; or ask /last >~/last' 0
  assert_matches "$(<"$SANDBOX_HOME/last")" 'shell: echo joined; false.Exit status: 1.*output:.joined.</'

  run_command ' echo private'
  run_command 'set CC_SHELL_CONTEXT failed'
  run_command 'ls missing; or ask why' 0
  assert_screen '^with the output of `ls missing`'
  refute_screen __cc_

  run_command 'set fish_private_mode 1'
  run_command false
  run_command 'ask /last' 2
}

@test "loading and asking define only the documented names, export only the socket, and pass over the user's functions" {
  cat >check.fish <<'END'
for name in echo printf path math random count true rm mkdir cat
    function $name; return 9; end
end
set -e name
function names; set --names; functions --all --names | string split ', '; set --export | string replace -r '^(\w+).*' 'exported $1'; end
names >before
cc-shell init fish | source
ask one; cc_close; ask two
names >after
END
  run_bare_script 'source check.fish'
  assert_output "echo: one" "echo: two"
  assert_stderr ""
  assert_equal "$(grep -vxFf before after | grep -v '^__cc_' | LC_ALL=C sort | paste -sd , -)" \
    "CC_PID,CC_SHELL_SOCKET,REPLY,ask,cc_close,cc_open,exported CC_SHELL_SOCKET"
}

@test "@paths are completed, quoted as claude needs them, and so are the user's own commands" {
  mkdir -p .git .claude/commands/git "in/my dir" "$SANDBOX_HOME/.claude/skills/deploy" ../.claude/commands
  touch .claude/commands/git/sync.md ../.claude/commands/gist.md "$SANDBOX_HOME"/{.claude/skills/deploy/SKILL.md,plan.md}
  touch 'in/my dir/(touch ran).txt' in/main.ts
  cd in
  start_terminal
  cat >"$SANDBOX_HOME/check.fish" <<'END'
for line in 'ask /gi' 'ask -q /depl' 'ask @~/pl' 'ask see @mai' 'ask see @my' 'ask see @\"my\ dir/' 'ask --joi'
    complete -C $line | string replace -r '\t.*' ''
end
END
  run_command 'source ~/check.fish >~/offered'
  assert_equal "$(<"$SANDBOX_HOME/offered")" $'/git:sync\n/deploy\n@~/plan.md\n@main.ts\n@"my dir/\n@"my dir/(touch ran).txt"'
  [[ ! -e ran ]]
}
