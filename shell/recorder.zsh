# Runs this shell again under the recorder if CC_SHELL_RECORD asks for that, or joins the recorder that it is under.
# The snippet loads this, and so may the top of an rc file. src/recorder/marks.ts describes the marks.
# Usage: source recorder.zsh [NODE]
function __cc_load_recorder {
\builtin emulate -LR zsh -o no_aliases
\builtin unfunction __cc_load_recorder
\builtin eval '

[[ -o interactive ]] || return 0

# Usage: __cc_tell_recorder KIND DETAIL
__cc_tell_recorder() {
  { builtin printf "\033]7733;%s;%s;%s;%s\a" "$__cc_recorder_key" "$1" "$$" "${2//[[:cntrl:]]/ }" >/dev/tty; } 2>/dev/null || :
}

# Usage: __cc_mark_line LINE HISTORY_ENTRY FIELD      In bash, an entry that the line did not add may be that of another.
__cc_mark_line() {
  local "__cc_text=$1"
  [[ -n $1 || $3 != added=1 ]] || __cc_text=$2
  [[ -n $__cc_text ]] || { __cc_tell_recorder hide ""; return 0; }
  # The recorder judges whether an indented line of a paste is a private command.
  [[ $__cc_text == *"$__cc_newline"[[:blank:]]* ]] || __cc_text=""
  __cc_text=${__cc_text:0:4000}
  __cc_tell_recorder keep "$__cc_commands;${__cc_text//"$__cc_newline"/<newline>}"
}

# Usage: __cc_join_recorder [TERMINAL]      A terminal that was started from a recorded shell inherits the variable too.
__cc_join_recorder() {
  [[ -z ${__cc_recorder_key-} ]] || return 0
  local "__cc_recorded=" "__cc_secret=" "__cc_file=${CC_SHELL_RECORDER-}/key"
  [[ -n ${CC_SHELL_RECORDER-} && -O $__cc_file ]] || return 1
  { IFS="" builtin read -r __cc_recorded; IFS="" builtin read -r __cc_secret; } <"$__cc_file" || return 1
  [[ $__cc_recorded == "${1:-$(\command -p tty <&2)}" ]] || return 1
  __cc_recorder_key=$__cc_secret
  __cc_tell_recorder ready ""
}

# Usage: __cc_should_record IS_STARTING      To start a shell again that is already in use would lose what it holds.
__cc_should_record() {
  [[ ${CC_SHELL_RECORD:-off} != off && -z ${__cc_recorder_tried-} ]] || return 1
  __cc_recorder_tried=1
  if [[ -z ${1-} ]]; then
    builtin export "CC_SHELL_UNRECORDED=it starts only with a new shell, from the rc file; open a new tab"
  elif [[ ! -t 0 || ! -t 1 || ! -t 2 ]]; then
    builtin export "CC_SHELL_UNRECORDED=the rc file was not on the terminal at that point; start the recorder above any instant prompt"
  else
    builtin export "CC_SHELL_UNRECORDED=it ended without saying why"
    return 0
  fi
  return 1
}

# src/recorder/first-shell.ts describes the orders. Node itself complains only before the recorder has started.
__cc_hear_recorder() {
  case $__cc_order in
    exit) __cc_ending=$__cc_detail ;;
    plain | say | cc-shell:) builtin export "CC_SHELL_UNRECORDED=$__cc_detail" ;;
    *Error*) builtin export "CC_SHELL_UNRECORDED=$__cc_order $__cc_detail" ;;
  esac
  [[ $__cc_order != say ]] || builtin printf "cc-shell: %s\n" "$__cc_detail" >&2
}

__cc_mark_end() {
  local __cc_padded=""
  [[ ! -o prompt_sp || ! -o prompt_cr ]] || __cc_padded=1
  __cc_tell_recorder end "$__cc_padded"
}

# Usage: __cc_wait_for_recorder PACKAGE NODE      Returns only if this shell is to go on without a recorder.
__cc_wait_for_recorder() {
  # In a process group of its own, the recorder would make the terminal warn of a running program when it is closed.
  # Without rcs, a hang-up makes this shell neither save its history nor run .zlogout.
  builtin setopt local_options no_monitor no_rcs
  local __cc_order __cc_detail __cc_ending=""
  /bin/sh $1/shell/recorder.sh $CC_SHELL_RECORD $$ "$2" | while IFS=" " builtin read -r __cc_order __cc_detail; do
    if [[ $__cc_order == cd ]]; then builtin cd -q -- $__cc_detail 2>/dev/null; else __cc_hear_recorder; fi
  done
  [[ -z $__cc_ending ]] || builtin exec /bin/sh -c "exit \$0" $__cc_ending
}

if __cc_join_recorder $TTY; then
  typeset -ga precmd_functions
  precmd_functions=(__cc_mark_end ${precmd_functions:#__cc_mark_end})
elif __cc_should_record ${(M)ZSH_EVAL_CONTEXT#file}; then
  __cc_wait_for_recorder "$@"
fi
return 0
'
}
case ${__cc_from_package-} in
"") \__cc_load_recorder "${${(%):-%x}:a:h:h}" "${1-}" ;;
*) \__cc_load_recorder "$__cc_home" "$__cc_node" ;;
esac
