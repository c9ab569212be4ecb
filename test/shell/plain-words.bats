load helpers

AWKWARD='what'\''s "$HOME" !! !x $(touch a) `touch b` > c | d; * # (e) \'
HARMLESS='what'\''s "this" * ? [a] {b,c} ~ # \'
# As Debian has it.
HISTORY='HISTFILE=~/history-file HISTSIZE=100 SAVEHIST=100 HISTCONTROL=ignoreboth CC_SHELL_CONTEXT=never'

# assert_asked TEXT: the last answer, as it was left in $REPLY.
assert_asked() {
  run_command 'printf %s "$REPLY" >~/reply'
  assert_equal "$(<"$SANDBOX_HOME/reply")" "echo: $1"
}

assert_plain_words_work() {
  run_command "? what's 5 > 3" 0
  assert_asked "what's 5 > 3"
  run_command "ask what's new | tr a-z A-Z" 0
  assert_screen "^ECHO: WHAT'S NEW$"
  assert_equal "$(ls)" ""
}

has_asked() { (($(api_request_count) == $1)); }

shell_state() { run_command "{ alias; if [[ -n \$ZSH_VERSION ]]; then setopt; else shopt; set -o; fi; } >~/$1"; }

# bats test_tags=old-shells
@test "a line that starts with '? ' is asked as typed, is remembered so unless it could act, and leaves the shell as it was" {
  start_terminal
  shell_state before
  run_command "? $HARMLESS" 0
  assert_contains "$(screen_text)" "]> ? $HARMLESS"
  assert_asked "$HARMLESS"
  run_command "? $AWKWARD" 0
  assert_asked "$AWKWARD"
  run_command $'?\xc2\xa0it\'s 5 > 3' 0
  assert_asked "it's 5 > 3"
  run_command '?is 4 > 2' 0
  assert_asked "is 4 > 2"
  assert_equal "$(ls)" ""
  run_command 'fc -ln 1 >~/history'
  assert_contains "$(<"$SANDBOX_HOME/history")" "? $HARMLESS"
  assert_contains "$(<"$SANDBOX_HOME/history")" "ask ${AWKWARD@Q}"
  assert_contains "$(<"$SANDBOX_HOME/history")" "ask \"it's 5 > 3\""
  refute_contains "$(<"$SANDBOX_HOME/history")" __cc_
  shell_state after
  diff "$SANDBOX_HOME/before" "$SANDBOX_HOME/after"

  run_command '? --help' 0
  assert_asked --help
  run_command '? /model' 0
  assert_screen '^sonnet$'
}

# bats test_tags=old-shells
@test "pasted lines are one question and one entry of the history, and Up asks it again" {
  local pasted=$'why\'s !this:\ntouch made\n  "half'
  start_terminal
  paste_text "? $pasted"
  wait_for_last_line half
  press Enter
  wait_for_prompt 0
  press Up
  wait_for_last_line "  \"half'$"
  press Enter
  wait_for_prompt 0
  assert_asked "$pasted"
  assert_equal "$(api_request_count) $(ls)" "2 "
}

@test "a question that was typed ahead, or found with Ctrl+R, is plain too, and Ctrl+C stops one" {
  start_terminal
  shell_state before
  start_command 'ask %wait $SANDBOX/gate'
  wait_at_gate
  type_line "? it's > early"
  open_gate
  wait_for_screen "^echo: it's > early"
  wait_for_prompt 0
  press C-r
  type_text early
  wait_for_screen 'search.*early'
  press Enter
  wait_until has_asked 3
  start_command "? %wait $SANDBOX/gate2"
  wait_at_gate gate2
  press C-c
  wait_for_prompt 130
  shell_state after
  diff "$SANDBOX_HOME/before" "$SANDBOX_HOME/after"
  assert_equal "$(ls)" ""
}

# bats test_tags=old-shells
@test "a question that the history hands back is asked again, also in a shell that takes no plain words" {
  RC_BEFORE=$HISTORY start_terminal
  local again=r
  [[ $SHELL_NAME == zsh ]] || again='fc -s'
  run_command "? what's this" 0
  run_command '!!' 0
  run_command '^this^that' 0
  run_command "$again" 0
  assert_asked "what's that"
  run_command '? what does sort a > notes.txt do; touch made' 0
  run_command '!!' 0
  run_command '^sort^cat' 0
  run_command 'true !!' 0
  run_command '!-2' 0
  assert_equal "$(api_request_count)" 8
  run_command 'if [[ -n $ZSH_VERSION ]]; then fc -W; else history -w; fi'

  RC_BEFORE=$HISTORY RC_LOAD="eval \"\$(cc-shell init $SHELL_NAME --no-keys)\"" start_terminal
  run_command '!?sort?' 0
  assert_asked 'what does sort a > notes.txt do; touch made'
  assert_equal "$(ls)" ""
}

# bats test_tags=old-shells
@test "a '? ' line that Enter never saw is asked or does nothing: from a picker, an old history, a paste or a loop" {
  local line="? what's sort a > notes.txt do; touch made" picker
  printf '%s\n' "$line" >"$SANDBOX_HOME/history-file"
  sandbox_export "PICK=$line"
  picker='pick() { BUFFER=$PICK; zle .accept-line }; zle -N pick; bindkey ^T pick'
  [[ $SHELL_NAME == zsh ]] ||
    picker='bind -x '\''"\C-xp": READLINE_LINE=$PICK'\''; bind '\''"\C-xq": accept-line'\'' '\''"\C-g": "\C-xp\C-xq"'\'
  RC_BEFORE=$HISTORY RC_AFTER=${picker/^T/^G} start_terminal
  run_command '!1'
  run_command 'fc -e true 1'
  clear_terminal
  press C-g
  wait_for_screen "^echo: what's sort a > notes.txt do; touch made$"
  run_command 'true !!' 0

  local asked
  asked=$(api_request_count)
  run_command " $line"
  paste_text $'true\n'"$line"$'\n'"$line"$'\n: pasted'
  wait_for_last_line pasted
  press Enter
  start_command 'for i in 1; do'
  type_line "$line"
  [[ $SHELL_NAME == zsh ]] || type_line done
  run_command 'case x in ?) echo matched ;; esac' 0
  assert_screen '^matched$'
  assert_equal "$(api_request_count) $(ls)" "$asked "
}

# bats test_tags=bash,old-shells
@test "Ctrl+O asks a question again" {
  start_terminal
  run_command "? it's > first" 0
  run_command "? it's second" 0
  press Up Up C-o
  wait_for_last_line "> \? it's second$"
  press C-o
  wait_until has_asked 4
  assert_equal "$(ls)" ""
}

# bats test_tags=old-shells
@test "on a line that starts with ask, only an apostrophe is escaped" {
  cat >cases <<'END'
ask what's new | less
ask what\'s new | less
ask rock'n'roll isn't the users' café's
ask rock\'n\'roll isn\'t the users\' café\'s
ask what's x | ask what's y | cut -d' ' -f1; echo a'b c'd | grep it's
ask what\'s x | ask what\'s y | cut -d' ' -f1; echo a'b c'd | grep it\'s
ask 'what's up, it's me' now
ask 'what'\''s up, it'\''s me' now
ask what's "$(echo "a'b")" $(cut -d'x' f) `tr a'b' c` C++'s
ask what\'s "$(echo "a'b")" $(cut -d'x' f) `tr a'b' c` C++\'s
ask -m'opus' --system='be brief' "it's" it\'s 'it'\''s' $'it\'s' 'a'b 'c' <(echo a'b')
=
ask --system='to be continued
=
asked what's this
=
END
  run_script <<'END'
__cc_source keys.$SHELL_NAME 2>/dev/null
while IFS= read -r typed && IFS= read -r wanted; do
  [[ $wanted != "=" ]] || wanted=$typed
  __cc_line=$typed
  __cc_prepare_line
  [[ $__cc_line == "$wanted" ]] && echo same || printf '%s\n' "$__cc_line"
done <cases
__cc_line=$'ask what\'s <<END\nit\'s\nEND'
__cc_prepare_line
printf '%s\n' "$__cc_line"
END
  assert_output same same same same same same same same "ask what\\'s <<END" "it's" END
}

# bats test_tags=old-shells
@test "other lines are untouched: a here-document, continued lines, a line that is read, \$_ and \$?, and output without a newline" {
  RC_AFTER=CC_SHELL_CONTEXT=never start_terminal
  start_command 'cat >~/document <<END'
  type_line "? it's"
  type_line "ask it's"
  type_line END
  wait_for_prompt 0
  assert_equal "$(<"$SANDBOX_HOME/document")" $'? it\'s\nask it\'s'

  local line
  for line in 'echo a \' b 'case x in' 'x) echo "c' 'd" $(echo e' ') ;;' esac '[[ a == a &&' 'b ]] && f=(g' 'h)' 'for i' 'in j; do echo $f $i; done'; do
    type_line "$line"
  done
  wait_for_screen 'g( h)? j$'
  refute_screen 'syntax error|not found'

  start_command 'line=; echo reading; if [[ -n $ZSH_VERSION ]]; then vared line; else read -er line; fi'
  wait_for_last_line '^reading'
  type_line "ask it's"
  run_command 'printf "%s" "[$line]"' 0
  run_command "'x]\$(>made)[\`>made\`'" 127
  assert_screen "^\[ask it's\]"
  run_command 'false word' 1
  run_command 'echo "$? $_"'
  assert_screen '^1 word$'
  assert_equal "$(api_request_count)" 0

  # bash prompts again without its hook.
  start_command 'echo !nothing'
  wait_for_screen 'event not found'
  run_command "? it's > here" 0
  assert_equal "$(ls)" ""
}

@test "a ? of the user's own wins, and --no-keys turns plain words off" {
  RC_BEFORE='alias "?=echo mine"' start_terminal
  run_command '? alias'
  run_command 'unalias "?"; set -o noglob'
  run_command 'function ? { echo "my $1"; }'
  run_command '? again'
  assert_screen '^mine alias$'
  assert_screen '^my again$'

  RC_LOAD="eval \"\$(cc-shell init $SHELL_NAME --no-keys)\"" start_terminal
  run_command '? words'
  assert_equal "$(api_request_count)" 0
}

@test "plain words work in vi mode, under strict options, and after loading again" {
  local strict='set -u; set -o noclobber; IFS=x; shopt -u interactive_comments; shopt -s failglob'
  [[ $SHELL_NAME == bash ]] || strict='setopt no_unset ksh_arrays sh_word_split rc_quotes warn_create_global warn_nested_var all_export; IFS=x'
  RC_BEFORE="$strict" RC_AFTER=$(vi_mode) start_terminal
  assert_plain_words_work
  run_command "eval \"\$(cc-shell init $SHELL_NAME)\""
  type_text "? it's > normal"
  press Escape 0 Enter
  wait_for_screen "^echo: it's > normal$"
  refute_screen __cc_
}

# bats test_tags=thorough
@test "plain words work beside fzf, autosuggestions and syntax highlighting, loaded before or after" {
  need_tool TEST_FZF_KEYS
  need_tool TEST_ZSH_AUTOSUGGESTIONS
  need_tool TEST_ZSH_SYNTAX_HIGHLIGHTING
  local place plugins='source $TEST_FZF_KEYS/key-bindings.$SHELL_NAME'
  # A hook that another plugin has wrapped, as with the prompt pure below the highlighter.
  [[ $SHELL_NAME == bash ]] || plugins+='; autoload add-zle-hook-widget; mine() { : >>~/finished }; add-zle-hook-widget line-finish mine
    source $TEST_ZSH_AUTOSUGGESTIONS; source $TEST_ZSH_SYNTAX_HIGHLIGHTING'
  for place in RC_BEFORE RC_AFTER; do
    local RC_BEFORE="" RC_AFTER=""
    local "$place=$plugins"
    start_terminal
    assert_plain_words_work
    [[ $SHELL_NAME == bash ]] || rm "$SANDBOX_HOME/finished"
    clear_terminal
    press C-r
    wait_for_screen '[0-9]+/[0-9]+'
    type_text "^ask what"
    type_text ' 3"$'
    wait_for_screen ' [12]/[0-9]+'
    press Enter
    wait_for_last_line "^\[0\]> ask \"what's 5 > 3\"$"
    press Enter
    wait_for_screen "^echo: what's 5 > 3$"
  done
}

# bats test_tags=bash,old-shells
@test "Enter sets off no DEBUG trap for another line, and bash-preexec's kind hears of each line once" {
  RC_AFTER='trap '\''echo "$BASH_COMMAND" >>~/traced'\'' DEBUG' start_terminal
  run_command 'echo traced'
  refute_contains "$(<"$SANDBOX_HOME/traced")" __cc_on_enter
  refute_contains "$(<"$SANDBOX_HOME/traced")" READLINE_LINE

  cat >"$SANDBOX_HOME/preexec" <<'END'
__bp_inside_preexec=0
before() { ((__bp_inside_preexec == 0 && waiting)) || return 0; waiting=0; history 1 >>~/heard; }
PROMPT_COMMAND+=$'\nwaiting=1'
trap before DEBUG
END
  RC_AFTER='source ~/preexec' start_terminal
  run_command 'echo one'
  run_command "? it's two"
  assert_equal "$(cut -c 8- "$SANDBOX_HOME/heard" | tail -n 2)" $'echo one\n? it\'s two'
  run_command '? %say "```\necho used\n```"'
  start_command 'ask /use'
  wait_for_last_line '> echo used$'
  type_line ""
  wait_for_screen '^used$'
  wait_for_prompt
  type_text '%say "echo proposed"'
  press M-e
  wait_for_last_line '> echo proposed$'
  press Enter
  wait_for_screen '^proposed$'
  assert_equal "$(cut -c 8- "$SANDBOX_HOME/heard" | tail -n 3)" $'ask /use\necho used\necho proposed'
}

# bats test_tags=bash
@test "an Enter of the user's own stays" {
  RC_BEFORE='bind '\''"\C-m": " mine\C-j"'\''' start_terminal
  run_command 'echo it is'
  assert_screen '^it is mine$'
}

# bats test_tags=zsh
@test "plain words work below a widget that a plugin wraps around ours later, with options of its own" {
  start_terminal
  run_command 'late() { emulate -L zsh; zle earlier }; zle -A zle-line-finish earlier; zle -N zle-line-finish late'
  assert_plain_words_work
  run_command "? what's this" 0
  assert_asked "what's this"

  # One that takes our options back only afterwards gets an error, and the words still do not run.
  run_command 'late() { zle earlier; emulate -L zsh }'
  run_command '? is this asked' 1
  run_command '? is 5 > 3' 0
  assert_equal "$(ls)" ""
}

# bats test_tags=zsh,old-shells
@test "widgets that change what is typed, as oh-my-zsh has them, leave a question alone and still act on other lines" {
  cat >"$SANDBOX_HOME/magic" <<'END'
autoload -Uz url-quote-magic bracketed-paste-magic
zle -N self-insert url-quote-magic
zle -N bracketed-paste bracketed-paste-magic
globalias() { zle _expand_alias; zle expand-word; zle self-insert }
autoload -Uz compinit && compinit -uD
zle -N globalias
bindkey " " globalias "^G" magic-space
END
  RC_AFTER='source ~/magic' start_terminal
  local question='is https://example.org/a?b=1 $(touch made) $HOME !!'
  type_text "? $question"
  press C-g
  paste_text 'https://example.org/c?d=2'
  wait_for_last_line '2$'
  press Enter
  wait_for_prompt 0
  assert_contains "$(screen_text | tr -d '\n')" "echo: $question https://example.org/c?d=2"
  run_command "ask what's new" 0
  assert_screen "^echo: what's new$"
  run_command ': $SHELL_NAME https://example.org/a?b=1' 0
  assert_screen '> : zsh https://example.org/a\\\?b\\=1$'
  assert_equal "$(ls)" ""
}

# bats test_tags=bash
@test "ble.sh keeps its Enter and hands us the line, whether it is loaded before or after" {
  cat >"$SANDBOX_HOME/ble" <<'END'
BLE_VERSION=0.4
declare -A advice
ble/function#advice() { advice[$2]=$3; }
ble/builtin/bind() { :; }
blehook() { :; }
ble-edit/content/reset-and-check-dirty() { _ble_edit_str=$1; }
judge() { _ble_edit_str=$1; ${advice[ble-edit/is-single-complete-line]}; echo "judged $_ble_edit_str"; }
for hook in "${BLE_ONLOAD[@]}"; do $hook; done
END
  local place
  for place in RC_BEFORE RC_AFTER; do
    local RC_BEFORE="" RC_AFTER=""
    local "$place=source ~/ble"
    start_terminal
    run_command "bind -q accept-line; judge \"? it's\"; judge 'for i in 1 2; do'" 0
    assert_screen '^accept-line .*"\\C-j", "\\C-m"'
    assert_screen "^judged ask \"it's\"$"
    assert_screen '^judged for i in 1 2; do$'
  done
}

# bats test_tags=zsh,fish
@test "typing '? ' starts claude" {
  start_terminal
  type_text "? "
  wait_until test -s "$SANDBOX/starts.tsv"
  assert_equal "$(api_request_count)" 0
}

# bats test_tags=zsh,bash,fish
@test "a long line has every apostrophe escaped, and loses nothing" {
  start_terminal
  local words
  words=$(printf 'word %.0s' {1..450})
  paste_text "ask what's '${words}ends' ${words}it's Bob's >answer"
  press Enter
  wait_until test -s answer
  assert_equal "$(<answer)" "echo: what's ${words}ends ${words}it's Bob's"
}
