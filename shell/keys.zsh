# The keys of cc-shell for zsh. The snippet loads this in an interactive shell, with aliases off.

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

# At the first prompt, when the plugins have loaded. add-zle-hook-widget would loop for ever through a plugin that has
# wrapped its widget, so we keep what was there under a number, and each nested call goes one further down.
__cc_watch_enter() {
  __cc_wrap_enter=
  __cc_watch_magic
  [[ $widgets[zle-line-finish] != user:__cc_on_enter ]] || return 0
  ((! $+widgets[zle-line-finish])) || zle -A zle-line-finish .cc-shell-line-finish-$((++__cc_wraps))
  zle -N zle-line-finish __cc_on_enter
}

__cc_on_enter() {
  local __cc_outer="${__cc_inner-}"
  local __cc_inner="$((${__cc_outer:-__cc_wraps + 1} - 1))"
  ((__cc_inner <= 0)) || zle ".cc-shell-line-finish-$__cc_inner" -- "$@" || :
  [[ "$CONTEXT" == vared ]] || typeset -g +x __cc_entered="$PREBUFFER$BUFFER"
  [[ -z "$__cc_outer" && "$CONTEXT" == start ]] || return 0
  local __cc_plain="" __cc_must_quote=""
  # A widget that calls us with local options will turn comments off again.
  [[ ! -o local_options || -o interactive_comments ]] || __cc_must_quote=1
  __cc_rewrite_buffer
  [[ -n "$__cc_plain" ]] || return 0
  # Under hist_verify a line is entered twice.
  [[ -n "$__cc_syntax" ]] || __cc_syntax="${options[aliases]} ${options[interactivecomments]}"
  builtin setopt no_local_options aliases interactive_comments
}

__cc_rewrite_buffer() {
  builtin emulate -L zsh
  local __cc_line=$BUFFER
  [[ $BUFFER != (\?|$__cc_cmd)* ]] || __cc_prepare_line
  [[ $__cc_line == "$BUFFER" ]] || BUFFER=$__cc_line __cc_entered=$__cc_line
  # Any line may bring a question back. The alias is gone while you type, when plugins would expand it.
  __cc_claim_mark || return 0
  aliases[?]=${aliases[?]/\#/$histchars[3]}
  [[ $BUFFER != (\!\!|\^*|r|r\ *=*|fc) || $history[$((HISTCMD - 1))] != "? "* ]] || __cc_plain=1
}

__cc_quote_fully() { __cc_line="$__cc_cmd ${(qq)__cc_question}"; }

__cc_mark_is_taken() { builtin whence -- "?" >/dev/null; }

__cc_release_mark() { [[ "${aliases[?]-}" != *__cc_find_question* ]] || builtin unalias "?"; }

# A line that Enter did not see as a question is in the history by now.
__cc_find_question() {
  builtin emulate -L zsh
  [[ -z $__cc_asked ]] || return 0
  local __cc_line=$history[$HISTCMD]
  [[ $__cc_line == "? "* ]] || __cc_refuse_line || return
  __cc_read_question
}

__cc_restore_options() {
  [[ -n "$__cc_syntax" ]] || return 0
  builtin setopt no_local_options
  [[ "$__cc_syntax" == on* ]] || builtin unsetopt aliases
  [[ "$__cc_syntax" == *on ]] || builtin unsetopt interactive_comments
  typeset -g +x __cc_syntax=""
}

# At each prompt.
__cc_restore_syntax() {
  __cc_release_mark
  __cc_restore_options
}

# --- Widgets that change what is typed, as those of oh-my-zsh do ---

__cc_watch_magic() {
  __cc_wrap_widget magic-space __cc_on_magic_space
  __cc_wrap_widget globalias __cc_on_globalias
  (($+functions[url-quote-magic])) || return 0
  __cc_wrap_widget self-insert __cc_on_self_insert
  __cc_wrap_widget bracketed-paste __cc_on_paste
}

# Usage: __cc_wrap_widget WIDGET FUNCTION
__cc_wrap_widget() {
  (($+widgets[$1] && ! $+widgets[.cc-shell-$1])) || return 0
  zle -A $1 .cc-shell-$1
  zle -N $1 $2
}

__cc_is_in_question() { [[ -n "${__cc_pasting-}" || ("$CONTEXT" == start && "$LBUFFER " == \?[^[:alnum:]?]*) ]]; }

__cc_on_magic_space() {
  if ! __cc_is_in_question; then zle .cc-shell-magic-space -- "$@"
  elif [[ "$KEYS" == " " ]]; then zle self-insert
  else LBUFFER+=" "; fi
}

# It would also turn our name into `noglob` and our name.
__cc_on_globalias() {
  if __cc_is_in_question || [[ "$LBUFFER " == "$__cc_cmd "* ]]; then zle self-insert; else zle .cc-shell-globalias -- "$@"; fi
}

# Other plugins may wait for this key too, so the backslash that url-quote-magic adds is taken out afterwards.
__cc_on_self_insert() {
  local __cc_typed="$LBUFFER"
  zle .cc-shell-self-insert -- "$@" || return
  [[ "$LBUFFER" == "$__cc_typed\\$KEYS" ]] && __cc_is_in_question || return 0
  LBUFFER="$__cc_typed$KEYS"
}

# bracketed-paste-magic types the paste into an empty line.
__cc_on_paste() {
  local __cc_pasting=""
  ! __cc_is_in_question || __cc_pasting=1
  zle .cc-shell-bracketed-paste -- "$@"
}
# --- The command key ---

__cc_propose() {
  builtin emulate -L zsh
  local REPLY __cc_errors __cc_interrupted
  zle -R "asking claude for a command... (Ctrl+C cancels)"
  local __cc_running=$BUFFER
  if [[ $BUFFER == *[^[:space:]]* ]]; then __cc_call widget -n --command -- $BUFFER; else __cc_call widget -n /fix; fi || REPLY=
  [[ -z $__cc_interrupted ]] || REPLY=
  if [[ -n $REPLY ]]; then
    zle split-undo
    BUFFER=${${(M)BUFFER:# *[^[:space:]]*}:+ }$REPLY
    CURSOR=$#BUFFER
  fi
  # With a message below the line, zsh would not erase the rows that the line no longer needs.
  zle -R
  zle -M -- "${__cc_errors%$__cc_newline}"
}

__cc_bind() {
  local __cc_keymap
  for __cc_keymap in ${argv[2,-1]}; do bindkey -M $__cc_keymap -- $1 cc-shell-command; done
}

__cc_bind_own_key() {
  [[ $CC_SHELL_KEY != "$__cc_key" ]] || return 0
  __cc_key=$CC_SHELL_KEY
  [[ -z $__cc_key ]] || __cc_bind $__cc_key emacs viins vicmd
}

# Once the first prompt is up, since looking takes a process. Not in vi mode, where Esc and then e is a motion.
__cc_bind_alt_e() {
  [[ $__cc_wants_alt_e == no || $(bindkey -M emacs "^[e") != *" undefined-key" ]] || __cc_bind "^[e" emacs
}

# --- Loading ---

# At each prompt, before the hook forgets the line that was entered.
__cc_tend_keys() {
  # On the screen, a line that was recalled and given up with Ctrl+C looks like a later run. Enter would have replaced the space.
  if [[ $__cc_running$__cc_entered == " " && -n $ZLE_LINE_ABORTED ]]; then
    [[ $__cc_lines[(R)line=*] != "line=$ZLE_LINE_ABORTED" ]] || __cc_lines+=("since=$ZLE_LINE_ABORTED")
  fi
  __cc_bind_own_key
  [[ -z $__cc_wrap_enter ]] || __cc_watch_enter
}

typeset -g +x __cc_quote=\' __cc_wrap_enter=1 __cc_wants_alt_e=${${CC_SHELL_KEY:+no}:-yes} __cc_question __cc_syntax __cc_wraps
zle -N cc-shell-command __cc_propose
__cc_bind "^Xa" emacs viins vicmd
__cc_bind "^XA" emacs viins vicmd
__cc_bind_own_key
# This is for a question that was entered and never ran.
precmd_functions=(__cc_restore_syntax ${precmd_functions:#__cc_restore_syntax})
