# Runs this shell again under the recorder if CC_SHELL_RECORD asks for that, or joins the recorder that it is under.
# The snippet loads this, and so may the top of an rc file. src/recorder/marks.ts describes the marks.
# Usage: source recorder.bash [NODE]
# shellcheck shell=bash disable=SC2154
__cc_options=$-:; \builtin set +ak; case ${BASH_VERSION-} in ?*) __cc_options=${__cc_options}bash; ! \builtin shopt -q expand_aliases || __cc_options=$__cc_options:aliases; ! \builtin shopt -q interactive_comments || __cc_options=$__cc_options:comments; \builtin shopt -u expand_aliases; \builtin shopt -s interactive_comments ;; esac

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

# bash prints PS0 just before each command, from 4.4 on, and other programs may rewrite it at any prompt. It names the
# key and does not hold it, so to print or export it gives nothing away.
__cc_mark_prompt() {
  # shellcheck disable=SC2016
  local __cc_start='${__cc_recorder_key:+\e]7733;$__cc_recorder_key;start;$$;${__cc_entered+${__cc_entered::1}}\a}'
  __cc_tell_recorder prompt "$PWD"
  [[ $BASH_VERSION != 3.* && $BASH_VERSION != 4.[0-3].* && ${PS0-} != *__cc_recorder_key* ]] || return 0
  ! builtin shopt -q promptvars || PS0=${PS0-}$__cc_start
}

# Usage: __cc_wait_for_recorder PACKAGE NODE      Returns only if this shell is to go on without a recorder.
__cc_wait_for_recorder() {
  local __cc_order __cc_detail "__cc_ending="
  # A timeout of our own takes the place of TMOUT. In posix mode an old bash cannot parse the redirection.
  # shellcheck disable=SC2016
  builtin eval '{ while IFS=" " \builtin read -r -t 99999999 __cc_order __cc_detail; do
    if [[ $__cc_order == cd ]]; then \builtin cd -- "$__cc_detail" 2>/dev/null; else \__cc_hear_recorder; fi
  done < <(\builtin exec /bin/sh "$1/shell/recorder.sh" "$CC_SHELL_RECORD" "$$" "$2" <&7 7<&-); } 7<&0' || :
  [[ -n $__cc_ending ]] || return 0
  # What the rc file has started so far may need its EXIT trap, but `exit` would run .bash_logout a second time.
  (builtin eval "$__cc_exit_trap") || :
  # shellcheck disable=SC2016
  builtin exec /bin/sh -c 'exit $0' "$__cc_ending"
}

__cc_load_recorder() {
  [[ $- == *i* ]] && ! __cc_join_recorder "" || return 0
  local "__cc_outermost=$((${#FUNCNAME[@]} - 1))" "__cc_starting=" __cc_exit_trap
  [[ ${FUNCNAME[__cc_outermost]}:${BASH_LINENO[__cc_outermost]} != source:0 ]] || __cc_starting=1
  __cc_should_record "$__cc_starting" || return 0
  __cc_exit_trap=$(\builtin trap -p EXIT)
  __cc_wait_for_recorder "$@"
}

case ${__cc_from_package-} in
"") __cc_load_recorder "${BASH_SOURCE[0]%/*}/.." "${1-}" ;;
*) __cc_load_recorder "$__cc_home" "$__cc_node" ;;
esac
builtin unset -f __cc_load_recorder
case $__cc_options in *:aliases*) \builtin shopt -s expand_aliases ;; esac
case $__cc_options in *: | *:comments*) ;; *) \builtin shopt -u interactive_comments ;; esac
case ${__cc_options%%:*} in *a*) \builtin set -a ;; esac
case ${__cc_options%%:*} in *k*) \builtin set -k ;; esac
\builtin unset __cc_options
