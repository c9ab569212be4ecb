__cc_home=${BASH_SOURCE[0]%cc-shell.bash}.. __cc_node=""
__cc_options=$-:${BASHOPTS-}; \builtin set +ak; case ${BASH_VERSION-} in [4-9].* | [1-9][0-9].*) \builtin shopt -u expand_aliases; \builtin shopt -s interactive_comments ;; esac
# cc-shell for bash, made by `cc-shell init bash`. The line above keeps aliases out of what follows.
# shellcheck shell=bash
case ${BASH_VERSION-} in
"" | [0-3].* | 4.[0-3].*) \printf '%s\n' "cc-shell: this needs bash 4.4 or later${BASH_VERSION:+, not $BASH_VERSION}" >&2 ;;
*)

# A socket path has room for about 100 bytes.
__cc_name_directory() {
  local __cc_base
  for __cc_base in "${XDG_RUNTIME_DIR-}" "${TMPDIR-}" /tmp; do
    [[ $__cc_base == /* && $__cc_base != *[![:ascii:]]* && ${#__cc_base} -le 66 && -d $__cc_base && -w $__cc_base ]] && break
  done
  __cc_dir=${__cc_base%/}/cc-shell.$__cc_owner.$RANDOM$RANDOM
}

__cc_dir_is_ours() {
  [[ -d $__cc_dir && -O $__cc_dir && ! -L $__cc_dir ]]
}

__cc_make_dir() {
  [[ -e $__cc_dir ]] || command -p mkdir -p -m 700 -- "$__cc_dir" 2>/dev/null || :
  __cc_dir_is_ours
}

__cc_say() {
  builtin printf "%s: %s\n" "ask" "$1" >&2
}

# A reader that left is no error to report.
__cc_cannot_write() {
  [[ -p /dev/fd/$1 || -S /dev/fd/$1 ]] && return 141
  __cc_say "the answer could not be written; is the disk full, or stdout closed?"
  return 1
}

__cc_check_install() {
  if [[ ! -f $__cc_home/dist/helper.js ]]; then
    __cc_say "cc-shell is no longer in $__cc_home; generate this again with: cc-shell init bash"
    return 1
  fi
  # A version manager may have removed the Node that we were generated with.
  [[ -x $__cc_node ]] || __cc_node=$(\type -P node) || {
    __cc_say "Node was not found; install Node 20.19 or later, or put it on PATH"
    return 1
  }
}

# An empty line tests that the helper lives. The first one with a word in it wakes the waiter, which takes that line.
__cc_ring() {
  [[ -n $__cc_to ]] && builtin printf "%s\n" "${1:+wake$__cc_newline$1}" 2>/dev/null 1>&"$__cc_to"
}

__cc_settings() {
  __cc_fields=(
    ${CLAUDE_BIN+"CLAUDE_BIN=$CLAUDE_BIN"}
    ${CLAUDE_MODEL+"CLAUDE_MODEL=$CLAUDE_MODEL"}
    ${CLAUDE_ALLOWED_TOOLS+"CLAUDE_ALLOWED_TOOLS=$CLAUDE_ALLOWED_TOOLS"}
    ${CC_SHELL_IDLE_MINUTES+"CC_SHELL_IDLE_MINUTES=$CC_SHELL_IDLE_MINUTES"}
    ${CC_SHELL_ENGINE+"CC_SHELL_ENGINE=$CC_SHELL_ENGINE"}
    ${CC_SHELL_TRUST+"CC_SHELL_TRUST=$CC_SHELL_TRUST"}
    ${CC_SHELL_SYSTEM_FILE+"CC_SHELL_SYSTEM_FILE=$CC_SHELL_SYSTEM_FILE"}
    ${CC_SHELL_PREWARM+"CC_SHELL_PREWARM=$CC_SHELL_PREWARM"}
    ${TERM+"TERM=$TERM"}
    ${NO_COLOR+"NO_COLOR=$NO_COLOR"}
  )
}

# Programs that join this shell take its settings from this file.
__cc_publish_settings() {
  local -a __cc_fields
  __cc_settings
  [[ "$PWD ${__cc_fields[*]}" != "$__cc_published" ]] && __cc_dir_is_ours || return 0
  { builtin printf "%s\0" "PWD=$PWD" "${__cc_fields[@]}" >|"$__cc_dir/settings"; } 2>/dev/null || :
  __cc_published="$PWD ${__cc_fields[*]}"
}

# Asks for a prewarm, and waits for nothing.
__cc_hint() {
  if [[ -n $__cc_to ]] && __cc_dir_is_ours && { __cc_request "$1" >|"$__cc_dir/hint"; } 2>/dev/null; then __cc_ring hint || :; fi
}

__cc_follow_directory() {
  [[ -n $__cc_to && ${CC_SHELL_PREWARM-} == start && $PWD != "$__cc_warmed_in" ]] || return 0
  if [[ -n $__cc_warmed_in ]]; then __cc_hint settle; elif __cc_make_dir; then __cc_hint prewarm; fi
  __cc_warmed_in=$PWD
}

# A line that began with a space stays private, and /fix does not hide the command that it is about.
__cc_note_command() {
  [[ "$2 " == *"ask"*" /fix"[^[:alnum:]/._-]* ]] && return
  __cc_last_status=$1 __cc_last_line=$2
  [[ $2 != [[:space:]]* ]] || __cc_last_line=
}

# Prints finished background answers, and tells cc_on_answer of each.
__cc_announce() {
  local REPLY __cc_job "__cc_interrupted="
  while __cc_job="" && __cc_call announce "$1" && [[ -n "$__cc_job" ]]; do
    if typeset -f cc_on_answer >/dev/null; then cc_on_answer "${__cc_job%% *}" "${__cc_job##* }" || :; fi
  done
}

__cc_ask() {
  local "__cc_ticket=" "__cc_pending=" "__cc_interrupted=" "__cc_code=0"
  __cc_put_question "$@"
  if [[ -n "$__cc_ticket" ]]; then
    command "$__cc_node" "$__cc_home/dist/cli.js" attend "$__cc_dir" "$__cc_ticket" || __cc_code=$?
    __cc_call reply || :
  fi
  [[ -z "$__cc_pending" ]] || __cc_announce waited
  __cc_finish "$__cc_code"
}

function ask {
  # The Bash tool of claude copies functions, but no variables.
  if [[ -z "${__cc_home-}" ]]; then command cc-shell ask "$@"; else __cc_ask "$@"; fi
}

function cc_open {
  local "__cc_interrupted=" "__cc_code=0"
  __cc_call open || __cc_code=$?
  __cc_finish "$__cc_code"
}

# shellcheck disable=SC2154 # coproc sets __cc_pipe and __cc_pipe_PID
__cc_start() {
  __cc_hang_up
  # In eval, so that a shell which cannot parse it gets as far as saying that it needs bash 4.4.
  { builtin eval 'coproc __cc_pipe { \__cc_become_waiter; }'; } 2>/dev/null
  CC_PID=${__cc_pipe_PID-} __cc_from=${__cc_pipe[0]-} __cc_to=${__cc_pipe[1]-}
  [[ -n $__cc_to ]] || return 0
  builtin disown "$CC_PID" 2>/dev/null || :
  # Closing them for one command makes bash forget that they are those of a coprocess. They come back still
  # close-on-exec, but now subshells keep them, and a later coproc does not mind them.
  builtin eval '{ \builtin :; } {__cc_to}>&- {__cc_from}<&-'
  # An older bash minds all the same, until another coprocess has come and gone.
  [[ $BASH_VERSION != 4.* && $BASH_VERSION != 5.0.* ]] || { builtin eval 'coproc __cc_pipe { \builtin :; }' && builtin wait "$!"; } 2>/dev/null || :
  builtin export "CC_SHELL_SOCKET=$__cc_dir/socket"
}

__cc_become_waiter() {
  builtin set +eu
  builtin trap "" INT QUIT TSTP HUP
  local -a __cc_fields
  __cc_settings
  builtin export "${__cc_fields[@]}" "CC_SHELL_LOADED_IN=$PWD"
  # -p: no BASH_ENV, no inherited options and no exported functions.
  builtin exec "$BASH" --norc --noprofile -p "$__cc_home/shell/waiter.sh" "$__cc_dir" "$__cc_owner" "$__cc_node" "$__cc_home/dist/helper.js"
}

__cc_hang_up() {
  [[ -z $__cc_to ]] || command exec {__cc_to}>&- {__cc_from}<&-
  __cc_to="" __cc_from=""
}

# In a subshell, since writing to a dead coprocess would kill the writer.
__cc_tell() {
  (builtin trap "" PIPE && builtin printf "%s\n" "$1" 1>&"$__cc_to") 2>/dev/null
}

function cc_close {
  local -
  builtin set +aekuvx
  local __cc_rest __cc_tries=0
  [[ $BASHPID == "$__cc_owner" ]] || return 0
  if [[ -n $__cc_to ]] && __cc_tell close; then
    builtin kill -TERM "$CC_PID" 2>/dev/null || :
    # It is disowned, so we wait for the end of its output instead.
    builtin read -r -d $'\1' -t 3 -u "$__cc_from" __cc_rest || (($? <= 128)) || builtin kill -KILL "$CC_PID" 2>/dev/null || :
    while ((__cc_tries++ < 50000)) && builtin kill -0 "$CC_PID" 2>/dev/null; do :; done
  fi
  __cc_hang_up
  ! __cc_dir_is_ours || command -p rm -rf -- "$__cc_dir"
  builtin unset CC_PID CC_SHELL_SOCKET
  __cc_name_directory
}

# Sets __cc_code. At Ctrl+C a subshell, and any bash 4, would go on without the exchange, whose last output would
# then land on the next prompt.
__cc_put_question() {
  if [[ $- == *i* && -t 2 && ($BASHPID != "$__cc_owner" || $BASH_VERSION == 4.*) ]]; then
    __cc_deferring_interrupt ask "$@" || __cc_code=$?
  else
    __cc_call ask "$@" || __cc_code=$?
  fi
}

__cc_deferring_interrupt() {
  local __cc_trap "__cc_ended=0"
  # A subshell lists the traps of its parent until it has changed one.
  builtin trap - KILL
  __cc_trap=$(\builtin trap -p INT)
  builtin trap "__cc_interrupted=1" INT
  __cc_call "$@" || __cc_ended=$?
  builtin trap - INT
  builtin eval "$__cc_trap"
  return "$__cc_ended"
}

__cc_finish() {
  [[ -z $__cc_interrupted ]] || builtin kill -INT "$BASHPID"
  return "$1"
}

# The exchange runs in a subshell. So Ctrl+C and a closed pipe end it as they would a program, with no trap of ours.
__cc_call() {
  local -
  builtin set +aekuvx
  local __cc_result="" __cc_asker=$BASHPID __cc_status=0 __cc_stdin=none __cc_way __cc_head
  __cc_check_install || return 1
  if [[ -t 0 ]]; then __cc_stdin=terminal; elif [[ -p /dev/stdin || -S /dev/stdin || -f /dev/stdin ]]; then __cc_stdin=data; fi
  for __cc_way in helper restart stand_in; do
    if [[ $__cc_way == restart ]]; then
      [[ $__cc_asker == "$__cc_owner" && $__cc_result != lost ]] || continue
      [[ $__cc_result != stuck ]] || builtin kill -KILL "$CC_PID" 2>/dev/null || :
      __cc_start
    fi
    __cc_status=0
    { __cc_result=$(\__cc_exchange "$@") || __cc_status=$?; } 9>&1
    [[ $__cc_result == dead || $__cc_result == stuck || $__cc_result == lost ]] || break
  done
  # A colon, what to do next, then the reply between two dots.
  [[ $__cc_result == :* ]] || return "$__cc_status"
  __cc_head=${__cc_result%%.*}
  # shellcheck disable=SC2034 # read by the callers
  case ${__cc_head:1:1} in
    f) __cc_ticket=${__cc_head:2} ;;
    j) __cc_job=${__cc_head:2} ;;
    a) __cc_pending=1 ;;
  esac
  [[ $__cc_result != "$__cc_head" ]] || return "$__cc_status"
  # Assigning to an integer would evaluate the answer.
  REPLY=0
  [[ ${REPLY@a} != *[aAilu]* ]] || builtin unset -v REPLY
  REPLY=${__cc_result:${#__cc_head}+1:-1}
  return "$__cc_status"
}

__cc_request() {
  local -a __cc_fields
  local __cc_op=$1 __cc_out=0 __cc_err=0 __cc_columns=${COLUMNS-} __cc_interactive=0
  shift
  [[ ! -t 9 ]] || __cc_out=1
  [[ ! -t 8 ]] || __cc_err=1
  [[ $- != *i* ]] || __cc_interactive=1
  [[ -n $__cc_columns || $__cc_out$__cc_err == 00 ]] || __cc_columns=$(\command -p stty size </dev/tty)
  __cc_settings
  builtin printf "%s\0" "version=1" "op=$__cc_op" "name=ask" "shell=bash ${BASH_VERSION%%(*}" "cwd=$PWD" \
    "pid=${__cc_asker-$$}" "owner=$__cc_owner" "interactive=$__cc_interactive" "stdin=${__cc_stdin-none}" "stdout=$__cc_out" \
    "stderr=$__cc_err" "columns=${__cc_columns#* }" "status=$__cc_last_status" "line=$__cc_last_line" "${__cc_fields[@]}"
  (($# == 0)) || builtin printf "word=%s\0" "$@"
  builtin printf "environment\0"
  builtin declare -px
}

# Stdout is the result for __cc_call; 9 and 8 are the real stdout and stderr.
__cc_exchange() {
  builtin unset -f command exec exit kill printf read set trap
  trap - DEBUG ERR RETURN
  exec 8>&2 2>/dev/null
  __cc_drawn="" __cc_grace=""
  if [[ $__cc_way == stand_in ]]; then
    { __cc_request "$@" | "$__cc_node" "$__cc_home/dist/cli.js" stand-in "$__cc_dir" 3<&0 4>&1 <&7 >&9 2>&8 | __cc_relay; } 7<&0
    exit
  fi

  trap "" PIPE
  __cc_ring || { printf dead && exit; }
  __cc_make_dir || { __cc_ring lost; printf lost && exit; }
  local __cc_number=0 __cc_channel __cc_tries=0 __cc_both __cc_down __cc_up
  set -C
  until __cc_channel=$__cc_dir/$__cc_number && [[ ! -e $__cc_channel.request ]] && { __cc_request "$@"; } >"$__cc_channel.request"; do
    ((++__cc_number < 1000)) || { printf lost && exit; }
  done
  [[ -p $__cc_channel.up ]] || command -p mkfifo -m 600 -- "$__cc_channel.down" "$__cc_channel.in" "$__cc_channel.up" || __cc_give_up lost
  # The helper removes this one after input that it cut short.
  [[ -p $__cc_channel.in ]] || command -p mkfifo -m 600 -- "$__cc_channel.in" || __cc_give_up lost
  # With a writer of our own, opening cannot block. Once we drop it, the end of the FIFO means that the helper died.
  # shellcheck disable=SC2094
  exec {__cc_both}<>"$__cc_channel.down" {__cc_down}<"$__cc_channel.down" {__cc_up}<>"$__cc_channel.up"
  __cc_ring "ask $__cc_number" || __cc_give_up dead
  until read -r -t 0.05 -u "$__cc_down" _; do
    # It may have acknowledged and died since the read.
    __cc_ring || read -t 0 -u "$__cc_down" || __cc_give_up dead
    ((++__cc_tries < 160)) || __cc_give_up stuck
  done
  exec {__cc_both}>&- 7<&0
  __cc_relay <&"$__cc_down"
}

__cc_give_up() {
  command -p rm -f -- "$__cc_channel.request"
  printf "%s" "$1"
  exit
}

# Carries out the frames on stdin, until one gives the status. A frame is a letter, a length, and that many bytes.
__cc_relay() {
  local LC_ALL=C IFS=" " __cc_kind __cc_size __cc_text __cc_next="" __cc_reply="" __cc_cat=""
  while read -r ${TMOUT:+-t9999999} __cc_kind __cc_size; do
    __cc_text=""
    ((__cc_size == 0)) || read -r ${TMOUT:+-t9999999} -N "$__cc_size" __cc_text || break
    case $__cc_kind in
      o) printf "%s" "$__cc_text" >&9 || { trap - EXIT; __cc_cannot_write 9 2>&8; exit; } ;;
      z) printf "\0" >&9 ;;
      e)
        printf "%s" "$__cc_text" >&8
        if [[ $__cc_text == *$'\r'*[!K$'\n'] ]]; then __cc_drawn=1 && trap '\__cc_wind_down' EXIT; else __cc_drawn=""; fi
        ;;
      g) __cc_grace=1 && trap '\__cc_wind_down' EXIT ;;
      i) __cc_cat=$(\__cc_pump "$__cc_text") && printf "%s\n" "$__cc_cat" >&"$__cc_up" ;;
      p) __cc_cat="" && __cc_ring "here $__cc_number" ;;
      # bash 4.4 drops a SIGINT that comes while it waits here.
      t) "$__cc_node" "$__cc_home/dist/cli.js" attend "$__cc_dir" "$__cc_text" </dev/null >/dev/null 2>&8 || (($? != 130)) || kill -INT "$BASHPID" ;;
      r) __cc_reply=.$__cc_text. ;;
      a | f | j) __cc_next=$__cc_kind$__cc_text ;;
      s) __cc_grace="" && printf ":%s%s" "$__cc_next" "$__cc_reply" && exit "$__cc_text" ;;
    esac
  done
  __cc_grace="" && __cc_wind_down
  [[ -z $__cc_cat ]] || kill "$__cc_cat"
  [[ -z ${__cc_channel-} ]] || command -p rm -f -- "$__cc_channel.request"
  [[ $__cc_way == stand_in ]] || __cc_say "the helper died during this question, which was not sent again; the conversation is kept" 2>&8
  printf ":.."
  exit 1
}

# On the way out after Ctrl+C: takes the status line away, and passes on what the helper still owes.
__cc_wind_down() {
  [[ -z $__cc_drawn ]] || printf '\r\033[K' >&8
  __cc_drawn=""
  [[ -z $__cc_grace ]] || { __cc_ring "stop $__cc_number" && (__cc_relay <&"$__cc_down" >/dev/null); }
}

# Starts copying stdin, or the path given, to the helper, and prints the pid that does it.
__cc_pump() {
  # shellcheck disable=SC2094
  exec 6<>"$__cc_channel.in" 5>|"$__cc_channel.in" 6>&- 8>&- 9>&- {__cc_up}>&- {__cc_down}<&-
  PATH=$PATH:/bin:/usr/bin exec cat -- "${1:--}" <&7 >&5 &
  printf "%s" "$!"
}

__cc_before_prompt() {
  local "__cc_code=$?" "__cc_word=$_"
  # starship has taken $? by the time that we run, in or after its own hook.
  [[ ${FUNCNAME[1]-} != starship_precmd && $# -eq 0 ]] || __cc_code=${STARSHIP_CMD_STATUS:-$__cc_code}
  # So has bash-preexec.
  [[ ${PROMPT_COMMAND[*]-} != *__bp_precmd_invoke_cmd* ]] || __cc_code=${__bp_last_ret_value:-$__cc_code} __cc_word=${__bp_last_argument_prev_command-}
  __cc_at_prompt "$__cc_code" "$__cc_word" || :
  return "$__cc_code"
}

__cc_at_prompt() {
  local -
  builtin set +aekuvx
  local __cc_rest __cc_alive=$__cc_to __cc_nudged=""
  __cc_read_history "$@"
  __cc_publish_settings
  __cc_bind_own_key
  while [[ -n $__cc_alive ]] && builtin read -t 0 -u "$__cc_from"; do
    if builtin read -r -u "$__cc_from" __cc_rest; then __cc_nudged=1; else __cc_alive=""; fi
  done
  [[ -n $__cc_alive ]] || return 0
  __cc_follow_directory
  [[ -z $__cc_nudged ]] || __cc_announce prompt
}

# bash shows its history only by printing it. A file takes that without a process.
__cc_read_history() {
  local __cc_now='\#' __cc_new="" __cc_file=$__cc_dir/history
  __cc_now=${__cc_now@P}
  [[ $__cc_now != "$__cc_count" ]] || return 0
  if __cc_dir_is_ours; then
    { HISTTIMEFORMAT=$'\1' builtin history 1 >|"$__cc_file" && IFS="" builtin read -r -d "" __cc_new <"$__cc_file"; : >|"$__cc_file"; } 2>/dev/null
  elif [[ -z $__cc_count ]]; then
    __cc_new=$(HISTTIMEFORMAT=$'\1' \builtin history 1)$__cc_newline
  fi
  if [[ -n $__cc_count && $__cc_new != "$__cc_entry" ]]; then
    __cc_rest=${__cc_new#*$'\1'}
    __cc_note_command "$1" "${__cc_rest%"$__cc_newline"}"
  elif [[ $2 != /fix && ("$1 $2" != "$__cc_ending" || ${HISTCONTROL-} != *dups* && ${HISTCONTROL-} != *both*) ]]; then
    # The line was kept out of the history, and not as a repeat of the last one.
    __cc_last_line=""
  fi
  __cc_count=$__cc_now __cc_entry=$__cc_new __cc_ending="$1 $2"
}

__cc_propose() {
  local REPLY __cc_interrupted __cc_typed
  REPLY="" __cc_typed=$READLINE_LINE
  if [[ $__cc_typed == *[![:space:]]* ]]; then builtin set -- --command -- "$__cc_typed"; else builtin set -- /fix; fi
  # Ctrl+C would otherwise throw the line away.
  __cc_deferring_interrupt widget -n "$@" || REPLY=""
  [[ -n $REPLY ]] || { builtin printf '\r\033[K' >&2 && return 0; }
  [[ $__cc_typed != " "*[![:space:]]* ]] || REPLY=" $REPLY"
  READLINE_LINE=$REPLY
  # Before bash 5 it counts bytes; a point past the end means the end.
  READLINE_POINT=$((${#REPLY} * 4))
}

__cc_bind() {
  local __cc_keymap __cc_keys=$1
  shift
  for __cc_keymap; do builtin bind -m "$__cc_keymap" -x "\"$__cc_keys\": __cc_propose" 2>/dev/null || :; done
}

__cc_bind_own_key() {
  [[ ${CC_SHELL_KEY-} != "$__cc_key" ]] || return 0
  __cc_key=${CC_SHELL_KEY-}
  [[ -z $__cc_key ]] || __cc_bind "${__cc_key//\"/}" emacs vi-insert vi-command
}

__cc_complete() {
  # shellcheck source=/dev/null
  builtin source "$__cc_home/shell/completions/cc-shell.bash" && __cc_completions "$@"
}

__cc_install_hooks() {
  builtin complete -o bashdefault -o default -F __cc_complete ask cc-shell 2>/dev/null || :
  # In vi mode, Esc and then e is a motion.
  [[ -n ${CC_SHELL_KEY-} ]] || __cc_bind '\ee' emacs
  __cc_bind '\C-xa' emacs vi-insert vi-command
  __cc_bind '\C-xA' emacs vi-insert vi-command
  __cc_bind_own_key
  [[ -z ${__cc_hooked-} ]] || [[ "${PROMPT_COMMAND[*]-} ${STARSHIP_PROMPT_COMMAND-} ${_PRESERVED_PROMPT_COMMAND-} ${precmd_functions[*]-}" != *__cc_before_prompt* ]] || return 0
  __cc_hooked=1
  if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
    precmd_functions+=(__cc_before_prompt)
  elif [[ ${PROMPT_COMMAND-} == starship_precmd ]]; then
    # shellcheck disable=SC2016,SC2178,SC2179
    PROMPT_COMMAND+=$__cc_newline'${__cc_hooked:+__cc_before_prompt} ${__cc_hooked:+after-starship}'
  else
    # First, to see $?. For an array this sets the first element. A shell that inherits it has no such function.
    # shellcheck disable=SC2016,SC2128,SC2178
    PROMPT_COMMAND='${__cc_hooked:+__cc_before_prompt}'${PROMPT_COMMAND:+$__cc_newline$PROMPT_COMMAND}
  fi
}

__cc_load() {
  builtin unalias ask cc_open cc_close 2>/dev/null || :
  builtin export -n __cc_home __cc_node
  [[ $__cc_home == /* ]] || __cc_home=$PWD/$__cc_home
  if [[ -z ${__cc_owner-} || ${__cc_loaded_by-} != "$$" ]]; then
    __cc_owner=$BASHPID __cc_loaded_by=$$ __cc_newline=$'\n' __cc_to="" __cc_from="" __cc_key=""
    __cc_published="" __cc_warmed_in="" __cc_last_line="" __cc_last_status=0 __cc_count="" __cc_entry="" __cc_ending=""
    builtin unset CC_SHELL_SOCKET CC_PID
    __cc_name_directory
    # claude runs the rc file for its Bash tool.
    [[ -n ${CLAUDECODE-} ]] || __cc_start
  fi
  [[ $- != *i* ]] || __cc_install_hooks
}
__cc_load || :
builtin unset -f __cc_load
;;
esac
case $__cc_options in *expand_aliases*) \builtin shopt -s expand_aliases ;; esac
case $__cc_options in *: | *interactive_comments*) ;; *) \builtin shopt -u interactive_comments ;; esac
case ${__cc_options%%:*} in *a*) \builtin set -a ;; esac
case ${__cc_options%%:*} in *k*) \builtin set -k ;; esac
\builtin unset __cc_options
