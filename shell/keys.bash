# The keys of cc-shell for bash. The snippet loads this in an interactive shell, with aliases off.
# shellcheck shell=bash disable=SC2034,SC2154

# --- Plain words ---

# At Enter, on __cc_line. A history may hand a line to any shell, also as in `sudo !!`, so a question that could run or
# write something is quoted. Any other stays as typed, unless __cc_must_quote is set, and __cc_plain then says so.
__cc_prepare_line() {
  __cc_straighten_space
  __cc_add_missing_space
  case $__cc_line in
    # A paste that we have quoted before needs nothing, and may be long.
    "$__cc_cmd \$$__cc_quote"*) ;;
    "$__cc_cmd $__cc_quote"*"$__cc_newline"*) [[ $__cc_line == *"$__cc_quote\\$__cc_quote"* ]] || __cc_escape_apostrophes ;;
    "$__cc_cmd "*"$__cc_quote"*) __cc_escape_apostrophes ;;
    "? "*)
      __cc_claim_mark || return 0
      __cc_read_question
      if [[ -n ${__cc_must_quote-} ]] || __cc_could_act; then __cc_quote_line; else __cc_plain=1; fi
      __cc_asked=$__cc_line
      ;;
  esac
}

# Some keyboards give a no-break or a wide space after a question mark, and so does text from a web page.
__cc_straighten_space() {
  local __cc_word __cc_space
  for __cc_space in "\xc2\xa0" "\xe2\x80\xaf" "\xe3\x80\x80"; do
    builtin printf -v __cc_space %b "$__cc_space"
    for __cc_word in "?" "$__cc_cmd"; do
      [[ $__cc_line != "$__cc_word$__cc_space"* ]] || __cc_line="$__cc_word ${__cc_line#"$__cc_word$__cc_space"}"
    done
  done
}

# bash would carry out a redirection in "?what does a > b do" before it found that there is no such command.
__cc_add_missing_space() {
  local __cc_begin="${__cc_line:0:300}"
  [[ $__cc_line == "?"[[:alpha:]]*" "* ]] || return 0
  builtin type -- "${__cc_begin%% *}" >/dev/null 2>&1 || __cc_mark_is_users || __cc_line="? ${__cc_line:1}"
}

__cc_mark_is_users() { __cc_release_mark; __cc_mark_is_taken; }

__cc_read_question() {
  __cc_question=${__cc_line:2}
  # The space keeps a leading dash from being an option.
  [[ $__cc_question != -* ]] || __cc_question=" $__cc_question"
}

__cc_could_act() { [[ $__cc_question == *[\<\>\|\;\&\(\`\$\!"$__cc_newline"]* ]]; }

# Double quotes are easier to edit around an apostrophe, where nothing in them has a meaning.
__cc_quote_line() {
  if [[ $__cc_question == *"$__cc_quote"* && $__cc_question != *[\"\\\`\$\!"$__cc_newline"]* ]]; then
    __cc_line="$__cc_cmd \"$__cc_question\""
  else
    __cc_quote_fully
  fi
}

# The alias makes a comment of what follows a `?`, by whichever way the line reaches the shell. Should comments be off,
# its parenthesis makes the line an error. Fails if the user has a `?` of their own.
__cc_claim_mark() {
  ! __cc_mark_is_users || return 1
  # shellcheck disable=SC2139
  builtin alias "?={ __cc_restore_options; __cc_find_question && $__cc_cmd \"\$__cc_question\"; } # )"
}

__cc_refuse_line() {
  __cc_say "that was not asked: a question has \"? \" at the very start of what you enter"
  return 1
}

# __cc_open is what is open, the innermost first: single quotes, ansi quotes, double quotes, backticks or parentheses.
__cc_escape_apostrophes() {
  local __cc_done="" __cc_rest="" __cc_beyond="$__cc_line" __cc_more=1 __cc_later="" __cc_open=- __cc_ours=1 __cc_text __cc_mark
  __cc_line=""
  while __cc_find_next_mark; do
    __cc_line+=$__cc_text __cc_mark=${__cc_rest:${#__cc_text}:1} __cc_rest=${__cc_rest:${#__cc_text}+1}
    case ${__cc_open:0:1}$__cc_mark in
      [^s]\\) __cc_mark+=${__cc_rest:0:1} __cc_rest=${__cc_rest:1} ;;
      [-bp]"$__cc_quote")
        if [[ $__cc_text == *\$ ]]; then __cc_open=a$__cc_open
        elif [[ $__cc_open == - ]] && __cc_is_apostrophe; then __cc_mark=\\$__cc_mark
        else __cc_open=s$__cc_open; fi
        ;;
      s"$__cc_quote")
        # Inside a word of a quoted question, with the closing quote still to come.
        if [[ $__cc_ours$__cc_open$__cc_text == 1s-*[[:alnum:]] && $__cc_rest$__cc_later == [[:alpha:]]*"$__cc_quote"* && ${__cc_rest%%"$__cc_quote"*} != *[[:space:]=] ]]; then
          __cc_mark+=\\$__cc_mark$__cc_mark
        else __cc_open=${__cc_open:1}; fi
        ;;
      a"$__cc_quote" | d\" | b\` | p\)) __cc_open=${__cc_open:1} ;;
      [-bp]\") __cc_open=d$__cc_open ;;
      [-dp]\`) __cc_open=b$__cc_open ;;
      [-dp]\() [[ $__cc_open != p* && $__cc_text != *\$ && $__cc_open$__cc_text != -*[\<\>=] ]] || __cc_open=p$__cc_open ;;
      -[\|\;\&]) if [[ " ${__cc_rest# }" == " $__cc_cmd "* ]]; then __cc_ours=1; else __cc_ours=""; fi ;;
      -"$__cc_newline") __cc_rest=$__cc_mark$__cc_rest && break ;;
    esac
    __cc_line+=$__cc_mark
  done
  __cc_line=$__cc_done$__cc_line$__cc_rest$__cc_beyond
}

# Sets __cc_text to what comes before it. A quoted paste is passed over in one step.
__cc_find_next_mark() {
  while :; do
    if [[ $__cc_open == s* ]]; then
      __cc_text=${__cc_rest%%"$__cc_quote"*}
    else
      __cc_text=${__cc_rest%%[\"\`\\\(\)\|\;\&"$__cc_quote$__cc_newline"]*}
    fi
    [[ -n $__cc_more && ${#__cc_rest} -lt $((${#__cc_text} + 100)) ]] || break
    __cc_move_window
  done
  [[ $__cc_text != "$__cc_rest" ]]
}

# Each step costs a shell the length of its texts, so __cc_line and __cc_rest hold only what is near. __cc_later stands
# for a quote that is further on.
__cc_move_window() {
  local __cc_passed=$((${#__cc_text} > 100 ? ${#__cc_text} - 100 : 0))
  __cc_line+=${__cc_rest:0:$__cc_passed} __cc_rest=${__cc_rest:$__cc_passed}${__cc_beyond:0:1000} __cc_beyond=${__cc_beyond:1000}
  __cc_passed=$((${#__cc_line} > 100 ? ${#__cc_line} - 100 : 0))
  __cc_done+=${__cc_line:0:$__cc_passed} __cc_line=${__cc_line:$__cc_passed} __cc_more=${__cc_beyond:+1} __cc_later=""
  [[ $__cc_beyond != *"$__cc_quote"* ]] || __cc_later=x$__cc_quote
}

# A quote with no partner can be nothing else. One after a letter is a quote only in an option or another command.
__cc_is_apostrophe() {
  [[ $__cc_line == *[^[:space:]=] && $__cc_rest$__cc_later != *"$__cc_quote"* ]] ||
    [[ -n $__cc_ours && $__cc_text == *[[:alnum:]] && ${__cc_line##*[[:space:]]} != -* ]]
}

# Enter becomes a macro: Ctrl+X Ctrl+M looks at the line, and Ctrl+X Ctrl+J accepts it. Its last key, Ctrl+X Ctrl+^, is
# read at the next prompt, and does nothing unless there is a command to put there. Enter that was typed ahead comes
# as Ctrl+J. A binding of the user's own stays. Takes what __cc_list_bindings prints.
__cc_watch_enter() {
  local __cc_keymap __cc_key __cc_accepting "__cc_rest=${1::1000}"
  # There a key that runs code prints the line a second time.
  [[ ${TERM:-dumb} != dumb ]] || return 0
  __cc_ask_for_whole_pastes
  builtin declare -gA __cc_watched
  __cc_watched=(["2?"]="?" ["1?"]="" ["1$__cc_cmd"]="" ["3$__cc_cmd"]="")
  # For other lines there are only these expansions, which note the first line and the time of each. To cut off a long
  # first word is slow, so that is done only for one that begins like our name.
  # shellcheck disable=SC2016
  __cc_bind_code '\C-x\C-m' __cc_on_enter \
    '${__cc_watched[0${__cc_fills:=1}${__cc_shortest:=${READLINE_MARK-}}${__cc_entered[0]=$READLINE_LINE}${__cc_entered[${#__cc_entered[@]}]=${EPOCHREALTIME-}}]-} ${__cc_watched[1${__cc_watched[3${READLINE_LINE::${#__cc_cmd}}]+${READLINE_LINE%%[^[:alnum:]_-]*}}${__cc_watched[2${READLINE_LINE::1}]-}]+' '}'
  __cc_bind '"\C-x\C-j": accept-line' '"\C-x\036": ""'
  for __cc_keymap in emacs vi-insert vi-command; do
    # bash finds a short prefix at once, but tries a suffix from every place.
    __cc_accepting=$__cc_rest __cc_rest=${__cc_rest#*"$__cc_newline"}
    __cc_accepting=${__cc_accepting::${#__cc_accepting}-${#__cc_rest}}
    for __cc_key in '"\C-m"' '"\C-j"'; do
      [[ $__cc_accepting == *"$__cc_key"* ]] || continue
      builtin bind -m "$__cc_keymap" "$__cc_key"': "\C-x\C-m\C-x\C-j\C-x\036"' 2>/dev/null || continue
      __cc_taken_keys+=("$__cc_keymap $__cc_key") __cc_watching=1
    done
  done
}

# Otherwise the later lines of a paste into a question would run. bash does this by itself from 5.1 on.
__cc_ask_for_whole_pastes() {
  [[ -n $__cc_before_5_1 ]] || return 0
  local __cc_inputrc=""
  IFS="" builtin read -r -d "" __cc_inputrc 2>/dev/null <"${INPUTRC:-${HOME-}/.inputrc}" || :
  [[ $__cc_inputrc == *enable-bracketed-paste* ]] || builtin bind "set enable-bracketed-paste on" 2>/dev/null
}

# Its argument stays $_.
__cc_on_enter() {
  __cc_release_preexec
  __cc_plain=""
  # shellcheck disable=SC2016 # see __cc_before_prompt for the eval
  builtin eval '\__cc_rewrite_line' || :
  [[ -n $__cc_plain ]] || return 0
  __cc_syntax=$-:$BASHOPTS
  builtin set +H
  builtin shopt -s expand_aliases interactive_comments
}

__cc_rewrite_line() {
  local -
  builtin set +aehkuvx
  local __cc_line=$READLINE_LINE
  __cc_is_at_prompt || return 0
  __cc_prepare_line
  READLINE_LINE=$__cc_line __cc_entered[0]=$__cc_line
}

# Not in a here-document, a continued command or `read -e`. A failed history expansion prompts again without our hook.
__cc_is_at_prompt() {
  local __cc_newest
  [[ $__cc_line != "${__cc_entered[0]}" ]] || return 0
  __cc_hook_is_in_place || return 0
  [[ ${__cc_entered[0]} == *[\!^]* ]] || return 1
  __cc_read_newest
  [[ $__cc_newest == "$__cc_entry" ]]
}

__cc_mark_is_taken() { builtin type -t "?" >/dev/null || builtin alias "?" >/dev/null 2>&1; }

__cc_release_mark() { [[ ${BASH_ALIASES["?"]-} != *__cc_find_question* ]] || builtin unalias "?"; }

# On one line, since the history file would make an entry of each.
__cc_quote_fully() { __cc_line="$__cc_cmd ${__cc_question@Q}"; }

# A line that Enter did not see as a question is in the history by now, unless it was kept out.
__cc_find_question() {
  [[ -z $__cc_asked ]] || return 0
  local -
  builtin set +aehkuvx
  local __cc_line=""
  [[ ! -o history || ${__cc_entered-} == [[:space:]]* ]] || __cc_line=$(HISTTIMEFORMAT="" \builtin history 1)
  __cc_line=${__cc_line#*[0-9][ *] }
  [[ $__cc_line == "? "* ]] || __cc_refuse_line || return 1
  __cc_read_question
  if __cc_could_act; then
    __cc_quote_line
    builtin history -s -- "$__cc_line"
  fi
  # What stands further down in a paste was not meant for claude.
  [[ ${__cc_entered:-${__cc_entered_before-}} != *"$__cc_newline"*"? "* ]] || __cc_refuse_line
}

__cc_restore_options() {
  [[ -n ${__cc_syntax-} ]] || return 0
  [[ ${__cc_syntax%%:*} != *H* ]] || builtin set -H
  [[ $__cc_syntax == *expand_aliases* ]] || builtin shopt -u expand_aliases
  [[ $__cc_syntax == *interactive_comments* ]] || builtin shopt -u interactive_comments
  __cc_syntax=""
}

__cc_fill_next_line() { __cc_bind_code '\C-x\036' __cc_fill_line; }

__cc_fill_line() {
  __cc_release_preexec
  __cc_bind '"\C-x\036": ""'
  [[ -n ${__cc_unfilled-} ]] || return 0
  __cc_put_on_line "$__cc_unfilled"
  # Whatever empties the line takes the mark to its start, where Enter then finds it. An older bash does not show it.
  [[ -n $__cc_before_5_1 ]] || READLINE_MARK=${#__cc_unfilled}
  __cc_unfilled=""
}

# At each prompt. Enter redraws the prompt's row, which would erase output that ended there without a newline. A row of
# spaces moves on to the next only in that case.
__cc_expect_line() {
  [[ -z $__cc_watching || -z ${__cc_entered[0]} || ! -t 2 ]] || builtin printf '%*s\r\033[K' "$COLUMNS" "" >&2
  # Not at loading, since the rest of the rc file may define a `?`.
  [[ -n $__cc_prompted ]] || __cc_claim_mark
  # bash 4.4 comes here between the lines of a paste too.
  __cc_entered_before=${__cc_entered:-$__cc_entered_before}
  __cc_entered=() __cc_asked="" __cc_prompted=1
}

# --- The command key ---

__cc_propose() {
  __cc_release_preexec
  local REPLY __cc_interrupted __cc_typed __cc_owes_line
  REPLY="" __cc_interrupted="" __cc_owes_line=1 __cc_typed=$READLINE_LINE
  if [[ $__cc_typed == *[![:space:]]* ]]; then builtin set -- --command -- "$__cc_typed"; else builtin set -- /fix; fi
  __cc_call widget -n "$@" && [[ -z $__cc_interrupted ]] || REPLY=""
  [[ -n $REPLY ]] || { builtin printf '\r\033[K' >&2 && return 0; }
  [[ $__cc_typed != " "*[![:space:]]* ]] || REPLY=" $REPLY"
  __cc_put_on_line "$REPLY"
}

# Before bash 5 the point counts bytes; one past the end means the end.
__cc_put_on_line() { READLINE_LINE=$1 READLINE_POINT=$((${#1} * 4)); }

# bash has erased the line. A message goes below a copy of it, as a list of completions does.
__cc_repeat_line() {
  __cc_owes_line=""
  local __cc_shown
  __cc_shown=$(\__cc_describe_prompt 2>/dev/null) __cc_shown=${__cc_shown##*"$__cc_newline"}
  builtin printf '\r\033[K%s%s\n' "${__cc_shown//[$'\1\2']/}" "$READLINE_LINE" >&2
}

__cc_bind() {
  local __cc_keymap __cc_binder=(builtin bind)
  # ble.sh keeps its own bindings, and needs those of readline for itself.
  [[ -z ${BLE_VERSION-} ]] || __cc_binder=(ble/builtin/bind)
  for __cc_keymap in "${__cc_keymaps[@]}"; do "${__cc_binder[@]}" -m "$__cc_keymap" "$@" 2>/dev/null || :; done
}

# Usage: __cc_bind_code KEYS FUNCTION [BEFORE AFTER]      The last two are expansions around the loop's word.
# Any command would set off the user's DEBUG trap, but a loop over nothing does not, and its word tells bash-preexec to
# pass over this one. On a continued line, the definition makes bash stop parsing as if inside that command.
__cc_bind_code() {
  # shellcheck disable=SC2016
  local __cc_words=${3-}'"${__bp_inside_preexec+$((__bp_inside_preexec = 1))}"'${4-}
  __cc_bind -x "\"$1\": __cc_nothing() (:); for __cc_word in $__cc_words; do $2 \"\$_\"; done"
}

__cc_bind_in_emacs() {
  local __cc_keymaps=(emacs)
  __cc_bind_code "$@"
}

# Each function that is bound so starts with this.
__cc_release_preexec() { [[ -z ${__bp_inside_preexec-} ]] || __bp_inside_preexec=0; }

__cc_bind_own_key() {
  [[ ${CC_SHELL_KEY-} != "$__cc_key" ]] || return 0
  __cc_key=${CC_SHELL_KEY-}
  [[ -z $__cc_key ]] || __cc_bind_code "${__cc_key//\"/}" __cc_propose
}

# --- Loading ---

__cc_tend_keys() {
  __cc_bind_own_key
  __cc_expect_line
}

# ble.sh calls this as it loads, if that is after us.
__cc_join_ble() { __cc_source ble.bash; }

__cc_install_keys() {
  local __cc_bound
  __cc_keymaps=(emacs vi-insert vi-command) __cc_quote="'"
  # These come first, so that readline is set up once, and not in the subshell too.
  __cc_bind_code '\C-xa' __cc_propose
  __cc_bind_code '\C-xA' __cc_propose
  __cc_bound=$(\__cc_list_bindings 2>/dev/null)
  # Not in vi mode, where Esc and then e is a motion.
  case $__cc_bound in
    *$'\n"\\ee"'* | *$'\n"\\M-e"'* | *$'\n"e":'*) ;;
    *) [[ -n ${CC_SHELL_KEY-} ]] || __cc_bind_in_emacs '\ee' __cc_propose ;;
  esac
  __cc_bind_own_key
  if [[ -n ${BLE_VERSION-} ]]; then
    __cc_join_ble
  else
    BLE_ONLOAD+=(__cc_join_ble)
    __cc_watch_enter "$__cc_bound"
  fi
}

# A line for each keymap with the keys that accept a line, then what Alt+E may be bound to. All of emacs would be slow.
__cc_list_bindings() {
  builtin bind -m emacs -q accept-line
  builtin bind -m vi-insert -q accept-line
  builtin bind -m vi-command -q accept-line
  builtin bind -m emacs -sX
  builtin bind -m emacs-meta -p
}

__cc_install_keys || :
