case ${__cc_from_package-} in "") __cc_home=${BASH_SOURCE[0]%cc-shell.bash}.. __cc_node="" __cc_cmd=ask __cc_binds_keys=1 ;; esac
__cc_options=$-:; \builtin set +ak; case ${BASH_VERSION-} in ?*) __cc_options=${__cc_options}bash; ! \builtin shopt -q expand_aliases || __cc_options=$__cc_options:aliases; ! \builtin shopt -q interactive_comments || __cc_options=$__cc_options:comments; \builtin shopt -u expand_aliases; \builtin shopt -s interactive_comments ;; esac
# cc-shell for bash, made by `cc-shell init bash`. The line above keeps aliases out of what follows.
# shellcheck shell=bash
case ${BASH_VERSION-} in
"" | [0-2].* | 3.[01].*) \printf '%s\n' "cc-shell: this needs bash 3.2 or later${BASH_VERSION:+, not $BASH_VERSION}" >&2 ;;
*)
# --- The package ---

# If the package has moved, the one on PATH takes its place.
__cc_find_package() {
  [[ ! -f "$__cc_home/dist/helper.js" ]] || return 0
  local __cc_found
  __cc_found=$(\command cc-shell --print-home 2>/dev/null </dev/null) || return 1
  [[ -f "$__cc_found/dist/helper.js" ]] || return 1
  __cc_home="$__cc_found"
}

# Usage: __cc_source FILE      Loads one from shell/ in the package, which then leaves our paths and options as they are.
__cc_source() {
  local __cc_options "__cc_from_package=1"
  # shellcheck source=/dev/null
  builtin source "$__cc_home/shell/$1"
}

# A saved copy and an open shell both outlive an upgrade. Succeeds if it has loaded the current snippet in place of this.
__cc_renew() {
  [[ -z "${__cc_from_package-}" && "${BASH_SUBSHELL-$ZSH_SUBSHELL}" == 0 ]] || return 1
  local "__cc_edition="
  __cc_find_package || return 1
  { IFS="" builtin read -r __cc_edition <"$__cc_home/shell/edition"; } 2>/dev/null || return 1
  [[ "$__cc_edition" != ce558e6f21453fbc ]] || return 1
  __cc_source cc-shell.bash
}

if [[ $BASH_VERSION == 3.* || $BASH_VERSION == 4.[0-3].* ]]; then
  __cc_find_package || :
  __cc_source cc-shell.bash3 || :
elif ! __cc_renew; then
[[ ${CC_SHELL_RECORD:-off}${CC_SHELL_RECORDER-} == off ]] || __cc_source recorder.bash || :

# --- The runtime directory ---

# A socket path has room for about 100 bytes.
__cc_name_directory() {
  local __cc_base
  for __cc_base in "${XDG_RUNTIME_DIR-}" "${TMPDIR-}" /tmp; do
    [[ $__cc_base == /* && $__cc_base != *[![:ascii:]]* ]] || continue
    [[ ${#__cc_base} -le 66 && -d $__cc_base && -w $__cc_base ]] && break
  done
  __cc_dir=${__cc_base%/}/cc-shell.$__cc_owner.$RANDOM$RANDOM
}

__cc_dir_is_ours() {
  [[ -d $__cc_dir && -O $__cc_dir && ! -L $__cc_dir ]]
}

# Sets __cc_file to the one where the client has left what only the shell can do, such as setting REPLY.
__cc_find_frames() {
  __cc_file=$__cc_dir/frames.$__cc_asker
  __cc_dir_is_ours && [[ -f $__cc_file ]] && return 0
  __cc_file=${XDG_STATE_HOME:-$HOME/.local/state}/cc-shell/shells/${__cc_dir##*/}/frames.$__cc_asker
  [[ -f $__cc_file ]]
}

# --- The coprocess ---

# shellcheck disable=SC2154 # coproc sets __cc_pipe and __cc_pipe_PID
__cc_start() {
  __cc_hang_up
  # In eval, since bash 3.2 must be able to parse this file.
  { builtin eval 'coproc __cc_pipe { \__cc_become_waiter; }'; } 2>/dev/null
  CC_PID=${__cc_pipe_PID-} __cc_from=${__cc_pipe[0]-} __cc_to=${__cc_pipe[1]-}
  [[ -n $__cc_to ]] || return 0
  builtin disown "$CC_PID" 2>/dev/null || :
  # Closing them for one command makes bash forget that they are those of a coprocess. They come back still
  # close-on-exec, but now subshells keep them, and a later coproc does not mind them.
  builtin eval '{ \builtin :; } {__cc_to}>&- {__cc_from}<&-'
  # An older bash minds all the same, until another coprocess has come and gone.
  if [[ -n $__cc_before_5_1 ]]; then
    { builtin eval 'coproc __cc_pipe { \builtin :; }' && builtin wait "$!"; } 2>/dev/null || :
  fi
  builtin export "CC_SHELL_SOCKET=$__cc_dir/socket"
}

__cc_become_waiter() {
  builtin set +eu
  builtin trap "" INT QUIT TSTP HUP
  local -a __cc_fields __cc_through=()
  [[ $- != *i* || ! -x /usr/bin/perl ]] || __cc_through=(/usr/bin/perl -t "$__cc_home/shell/leave-terminal.pl")
  __cc_settings
  builtin export "${__cc_fields[@]}" "CC_SHELL_LOADED_IN=$PWD"
  # -p: no BASH_ENV, no inherited options and no exported functions.
  builtin exec "${__cc_through[@]}" "$BASH" --norc --noprofile -p "$__cc_home/shell/waiter.sh" "$__cc_dir" "$__cc_owner" "$__cc_node" "$__cc_home/dist/helper.js"
}

__cc_add_alias() { __cc_fields+=("CC_SHELL_CLAUDE_ALIAS=${BASH_ALIASES[claude]-}"); }

__cc_hang_up() {
  [[ -z $__cc_to ]] || __cc_redirect "$__cc_to>&- $__cc_from<&-"
  __cc_to="" __cc_from=""
}

# In bash 4.4 only the bare word exec closes for good, but the user may have a function of that name.
__cc_redirect() {
  if builtin declare -F exec >/dev/null; then builtin eval "\\command exec $1"; else builtin eval "\\exec $1"; fi
}

# In a subshell, since writing to a dead coprocess would kill the writer.
__cc_tell() {
  (builtin trap "" PIPE && builtin printf "%s\n" "$1" 1>&"$__cc_to") 2>/dev/null
}

# Usage: cc_close      Ends the conversation, the helper and claude, and waits until they are gone.
function cc_close {
  local -
  builtin set +aehkuvx
  local __cc_rest __cc_code=0 __cc_tries=0
  [[ $BASHPID == "$__cc_owner" ]] || return 0
  if [[ -n $__cc_to ]] && __cc_tell close; then
    builtin kill -TERM "$CC_PID" 2>/dev/null || :
    # It is disowned, so we wait for the end of its output instead.
    builtin read -r -d $'\1' -t 3 -u "$__cc_from" __cc_rest || __cc_code=$?
    if ((__cc_code > 128)); then builtin kill -KILL "$CC_PID" 2>/dev/null || :; fi
    while ((__cc_tries++ < 50000)) && builtin kill -0 "$CC_PID" 2>/dev/null; do :; done
  fi
  __cc_hang_up
  ! __cc_dir_is_ours || command -p rm -rf -- "$__cc_dir"
  builtin unset CC_PID CC_SHELL_SOCKET
  __cc_name_directory
}

# --- Requests ---

__cc_settings() {
  __cc_fields=( ${CLAUDE_BIN+"CLAUDE_BIN=$CLAUDE_BIN"} ${CLAUDE_MODEL+"CLAUDE_MODEL=$CLAUDE_MODEL"} ${CC_SHELL_EFFORT+"CC_SHELL_EFFORT=$CC_SHELL_EFFORT"} ${CLAUDE_ALLOWED_TOOLS+"CLAUDE_ALLOWED_TOOLS=$CLAUDE_ALLOWED_TOOLS"} ${CC_SHELL_IDLE_MINUTES+"CC_SHELL_IDLE_MINUTES=$CC_SHELL_IDLE_MINUTES"} ${CC_SHELL_MAX_COST+"CC_SHELL_MAX_COST=$CC_SHELL_MAX_COST"} ${CC_SHELL_ENGINE+"CC_SHELL_ENGINE=$CC_SHELL_ENGINE"} ${CC_SHELL_TRUST+"CC_SHELL_TRUST=$CC_SHELL_TRUST"} ${CC_SHELL_SYSTEM_FILE+"CC_SHELL_SYSTEM_FILE=$CC_SHELL_SYSTEM_FILE"} ${CC_SHELL_CONTEXT+"CC_SHELL_CONTEXT=$CC_SHELL_CONTEXT"} ${CC_SHELL_BRIEFING+"CC_SHELL_BRIEFING=$CC_SHELL_BRIEFING"} ${CC_SHELL_NOTIFY+"CC_SHELL_NOTIFY=$CC_SHELL_NOTIFY"} ${CC_SHELL_PREWARM+"CC_SHELL_PREWARM=$CC_SHELL_PREWARM"} ${CC_SHELL_LOG+"CC_SHELL_LOG=$CC_SHELL_LOG"} ${TERM+"TERM=$TERM"} ${NO_COLOR+"NO_COLOR=$NO_COLOR"} )
  __cc_add_alias
}

__cc_make_dir() {
  __cc_dir_is_ours && return 0
  command -p mkdir -p -m 700 -- "$__cc_dir" 2>/dev/null || :
  __cc_dir_is_ours
}

# The helper removes the one for input after cutting it short.
__cc_make_fifos() {
  [[ -p $__cc_channel.up ]] || command -p mkfifo -m 600 -- "$__cc_channel.down" "$__cc_channel.in" "$__cc_channel.up" 2>/dev/null || return 1
  [[ -p $__cc_channel.in ]] || command -p mkfifo -m 600 -- "$__cc_channel.in" 2>/dev/null
}

__cc_note_stdio() {
  if [[ -t 0 ]]; then __cc_stdin=terminal; elif [[ -p /dev/fd/0 || -S /dev/fd/0 || -f /dev/fd/0 ]]; then __cc_stdin=data; fi
  [[ ! -t 1 ]] || __cc_out=1
  [[ ! -t 2 ]] || __cc_err=1
}

# Usage: __cc_request OPERATION [WORD...]      src/protocol/shell-request.ts describes the fields.
__cc_request() {
  local -a __cc_fields
  __cc_settings
  [[ $- != *i* ]] || __cc_fields+=(interactive=1 "running=$__cc_running" "before=$__cc_before" "private=$__cc_private" "fills=$__cc_fills" "${__cc_lines[@]}")
  builtin printf "%s\0" "version=1" "op=$1" "name=$__cc_cmd" "shell=$__cc_shell" "cwd=$PWD" "pid=${__cc_asker-$$}" "owner=$__cc_owner" \
    "forked=$__cc_forked" "stdin=${__cc_stdin:-none}" "stdout=$__cc_out" "stderr=$__cc_err" "columns=${__cc_columns:-$COLUMNS}" \
    "${__cc_fields[@]}"
  shift
  (($# == 0)) || builtin printf "word=%s\0" "$@"
  builtin printf "umask=" && builtin umask
  __cc_print_environment
}

# An empty line tests that the helper lives. A + wakes the waiter, which reads no further.
__cc_ring() {
  [[ -n $__cc_to ]] && builtin printf "%s\n" "${1:++$1}" 2>/dev/null 1>&"$__cc_to"
}

# Usage: __cc_hint OPERATION [WORD...]      Waits for nothing. Each has its own file: the helper may be removing the last.
__cc_hint() {
  __cc_ring "" && __cc_make_dir || return 0
  __cc_hints=$((__cc_hints + 1))
  if { __cc_request "$@" >|"$__cc_dir/hint$__cc_hints"; } 2>/dev/null; then __cc_ring "hint $__cc_hints" || :; fi
}

# For a request that the FIFOs did not serve. __cc_route says why: the helper is dead or stuck, the directory is lost,
# or it is one for the client, such as the REPL. Sets __cc_code.
__cc_take_other_route() {
  # A helper that died before it had a socket may have had a Node that is too old.
  [[ $__cc_route != dead || -z $__cc_to || -S $__cc_dir/socket ]] || __cc_node_failed=1
  __cc_check_install || { __cc_code=${__cc_failure-1} && return 0; }
  if [[ $__cc_asker == "$__cc_owner" && ($__cc_route == dead || $__cc_route == stuck) ]]; then
    [[ $__cc_route == dead ]] || builtin kill -KILL "$CC_PID" 2>/dev/null || :
    __cc_start
    __cc_exchange "$@"
    __cc_code=$?
    [[ -n $__cc_route && -z $__cc_interrupted ]] || return 0
  fi
  { __cc_request_for_client "$@" | "$__cc_node" "$__cc_home/dist/client.cjs" shell "$__cc_dir" "$__cc_route" 3<&0 <&7; } 7<&0
  __cc_code=$?
  local __cc_file
  __cc_find_frames || return 0
  __cc_relay 0 <"$__cc_file"
  command -p rm -f -- "$__cc_file"
}

# The client cannot be asked for the secrets later.
__cc_request_for_client() {
  [[ $- != *i* ]] || __cc_print_secrets 2>/dev/null
  __cc_request "$@"
}

__cc_loaded_in=$PWD

# Makes sure of __cc_home and __cc_node. With __cc_node_failed set, it tries that Node out, and then the one on PATH.
__cc_check_install() {
  local __cc_found
  if ! __cc_find_package; then
    __cc_say "cc-shell is no longer in $__cc_home; generate this again with: cc-shell init bash"
    return 1
  fi
  # A version manager may have removed the Node that we were generated with.
  if [[ ! -x $__cc_node ]] && ! __cc_node=$(\type -P node); then
    __cc_say "Node was not found; install Node 20.19 or later, or put it on PATH"
    return 1
  fi
  [[ -n ${__cc_node_failed-} ]] || __cc_node_is_shim || return 0
  __cc_found=$(/bin/sh "$__cc_home/shell/find-node.sh" "$__cc_node" "${__cc_loaded_in-}" "$PWD") || return 1
  __cc_node=$__cc_found __cc_node_found=$__cc_found __cc_node_failed=""
}

# As is_shim in shell/waiter.sh.
__cc_node_is_shim() {
  [[ $__cc_node != "${__cc_node_found-}" ]] || return 1
  [[ $__cc_node == */shims/node || $__cc_node == *volta/bin/node || -e ${__cc_node%/*}/volta-shim ]] && return 0
  ! IFS="" builtin read -r -d "" __cc_found 2>/dev/null <"$__cc_node"
}

# A reader that left is no error to report.
__cc_cannot_write() {
  [[ -p /dev/fd/1 || -S /dev/fd/1 ]] && return 141
  __cc_say "the answer could not be written; is the disk full, or stdout closed?"
  return "${__cc_failure-1}"
}

__cc_helper_died() {
  [[ -z $__cc_cat ]] || builtin kill "$__cc_cat" 2>/dev/null
  command -p rm -f -- "$__cc_channel.request"
  __cc_set_reply ""
  __cc_say "the helper died during this question, which was not sent again; the conversation is kept"
  return "${__cc_failure-1}"
}

# --- A question and its answer ---

__cc_put_question() { __cc_call ask "$@" || __cc_code=$?; }

# Our trap is gone by now, so the signal does what it would have done: end a loop, or run a trap.
__cc_pass_on_interrupt() {
  # Below source or eval, a subshell now has the handler of an interactive shell, and would not die of it.
  # shellcheck disable=SC2016
  [[ $BASHPID == "$$" || $- != *i* || -n $(\builtin trap -p INT EXIT) ]] || builtin exec /bin/sh -c 'kill -INT $$'
  builtin kill -INT "$BASHPID"
  return 130
}

# Usage: __cc_call OPERATION [WORD...]
__cc_call() {
  # In bash 4.4 a subshell still shows -m, and `local -` would put that back for real, turning job control on.
  [[ $BASHPID == "$$" || $BASH_VERSION != 4.* || $- != *i* ]] || builtin set +m
  local -
  # +h: an older bash remembers what `command -p` found, and would pass over an rm of the user's from then on.
  builtin set +aehkuvxET
  local __cc_route="" __cc_code=0 __cc_out="" __cc_err="" __cc_stdin="" __cc_forked="" __cc_asker=$BASHPID __cc_columns=$COLUMNS
  local __cc_running=""
  [[ $1 != widget ]] || __cc_running=$READLINE_LINE
  [[ $- != *i* || $1 != ask ]] || __cc_find_running_line
  __cc_note_stdio
  if [[ -z $__cc_columns && -n $__cc_out$__cc_err ]]; then
    __cc_columns=$(\command -p stty size 2>/dev/null </dev/tty) && __cc_columns=${__cc_columns#* }
  fi
  __cc_exchange "$@" || __cc_code=$?
  [[ -z $__cc_route || -n $__cc_interrupted ]] || __cc_take_other_route "$@"
  [[ -z $__cc_interrupted ]] || return 130
  return "$__cc_code"
}

__cc_print_environment() {
  builtin printf "\0environment\0" && builtin declare -px
}

# Makes the request by the FIFOs, or else sets __cc_route.
__cc_exchange() {
  local __cc_number=0 __cc_channel __cc_on_int __cc_on_pipe __cc_grace="" __cc_leaving="" __cc_drawn="" __cc_cat="" __cc_ended=1
  [[ -n $__cc_to ]] || { __cc_route=dead && return 1; }
  if [[ -n $__cc_before_5_1 ]] && __cc_traps_are_unsafe; then
    # The client needs no traps.
    if __cc_tell ""; then __cc_route=client; else __cc_route=dead; fi
    return 1
  fi
  __cc_route=lost
  __cc_make_dir || { __cc_tell +lost; return 1; }
  builtin set -C
  until __cc_channel=$__cc_dir/$__cc_number && [[ ! -e $__cc_channel.request ]] && { __cc_request "$@" >"$__cc_channel.request"; } 2>/dev/null; do
    ((++__cc_number < 1000)) || return 1
  done
  # With a writer of our own, opening cannot block. Once we drop it, the end of the FIFO means that the helper died.
  # shellcheck disable=SC2094
  __cc_make_fifos && __cc_converse 47<>"$__cc_channel.down" 48<"$__cc_channel.down" 49<>"$__cc_channel.up"
  [[ -z $__cc_route || $__cc_route == client || -n $__cc_interrupted ]] || command -p rm -f -- "$__cc_channel.request"
  return "$__cc_ended"
}

__cc_converse() {
  __cc_borrow_traps 2>/dev/null || return 1
  __cc_await_helper && __cc_relay 48
  __cc_ended=$?
  [[ -z $__cc_drawn ]] || builtin printf '\r\033[K\033[J' >&2
  __cc_return_traps
}

# Before 5.1, `trap - INT` in a sourced file, a trap or a prompt hook lets the next Ctrl+C kill an interactive shell.
# Those are also the places where it takes # for a comment even with that option off.
__cc_traps_are_unsafe() {
  local -
  [[ $- == *i* && $BASHPID == "$$" ]] || return 1
  builtin set +o interactive-comments
  builtin eval '\builtin set -- #' && (($# == 0))
}

# bash shows the user's traps only by printing them, and a file takes that without a process.
__cc_borrow_traps() {
  # A subshell lists the traps of its parent until it has changed one.
  builtin trap - KILL
  { builtin trap -p INT; builtin printf "\0"; builtin trap -p PIPE; builtin printf "\0"; } 1<>"$__cc_channel.traps" || return 1
  { builtin read -r -d "" __cc_on_int && builtin read -r -d "" __cc_on_pipe; } <"$__cc_channel.traps" || return 1
  builtin trap "" PIPE
  # A background subshell must keep ignoring the signal.
  [[ $__cc_on_int == "trap -- '' "* ]] || builtin trap '\__cc_on_interrupt' INT
}

# Inside eval, `trap - INT` would give a subshell the handler of an interactive shell.
__cc_return_traps() {
  if [[ -n $__cc_on_pipe ]]; then builtin eval "\\builtin $__cc_on_pipe"; else builtin trap - PIPE; fi
  if [[ $__cc_on_int == "trap -- '"* ]]; then builtin eval "\\builtin $__cc_on_int"; else builtin trap - INT; fi
}

# A read goes on after a trap, so we give it an end. A `return` would leave bash thinking that the trap still runs.
__cc_on_interrupt() {
  __cc_interrupted=1
  if [[ -n $__cc_grace ]]; then
    __cc_grace=""
    __cc_ring "stop $__cc_number" && return 0
  fi
  __cc_leaving=1
  __cc_redirect "48</dev/null"
}

__cc_await_helper() {
  local __cc_tries=0 __cc_line
  __cc_route=dead
  __cc_ring "ask $__cc_number" || return 1
  until builtin read -r -t 0.05 -u 47 __cc_line; do
    [[ -z $__cc_leaving ]] || return 1
    # It may have acknowledged and died since the read.
    __cc_ring || builtin read -t 0 -u 47 || return 1
    ((++__cc_tries < 160)) || { __cc_route=stuck && return 1; }
  done
  __cc_route=""
  __cc_redirect "47>&-"
}

# Carries out the frames on a descriptor, until one gives the status. A frame is a letter, a length, and that many bytes.
__cc_relay() {
  local __cc_kind __cc_size __cc_text
  while [[ -z $__cc_leaving ]]; do
    __cc_text=""
    # In posix mode a trap ends the read.
    IFS=" " builtin read -r ${TMOUT:+-t9999999} -u "$1" __cc_kind __cc_size 2>/dev/null || if (($? > 128)); then continue; else break; fi
    ((__cc_size == 0)) || builtin read -r ${TMOUT:+-t9999999} -u "$1" -N "$__cc_size" __cc_text 2>/dev/null || break
    case $__cc_kind in
      l) __cc_set_reply "$__cc_text"; builtin printf "%s\n" "$__cc_text" 2>/dev/null || __cc_cannot_write; return "$?" ;;
      o) builtin printf "%s" "$__cc_text" 2>/dev/null || { __cc_cannot_write; return "$?"; } ;;
      s) return "$__cc_text" ;;
      b) local LC_ALL=C 2>/dev/null ;;
      ?) __cc_other_frame ;;
    esac
  done
  [[ -z $__cc_cat ]] || IFS=" " builtin read -r __cc_cat <"$__cc_channel.cat"
  [[ -z $__cc_interrupted ]] && __cc_helper_died
}

# Lends the terminal to the helper for an approval, or for the keys that steer a turn.
__cc_prompt() {
  __cc_check_install && "$__cc_node" "$__cc_home/dist/client.cjs" prompt "$__cc_dir" "$1" </dev/null >/dev/null
}

# Apart from __cc_relay, since bash copies a function's whole body at each call.
__cc_other_frame() {
  # shellcheck disable=SC2034 # read by the callers
  case $__cc_kind in
    z) builtin printf "\0" 2>/dev/null ;;
    e)
      [[ -z $__cc_owes_line || $__cc_text != *$'\n' ]] || __cc_repeat_line
      builtin printf "%s" "$__cc_text" >&2
      if [[ $__cc_text == *$'\r'*[!K$'\n'] ]]; then __cc_drawn=1; else __cc_drawn=""; fi
      ;;
    i) __cc_cat=1 && __cc_as_no_job __cc_pump "$__cc_text" ;;
    g) __cc_grace=1 ;;
    p) __cc_cat=""; [[ -n $__cc_interrupted ]] || __cc_ring "here $__cc_number" ;;
    d) (builtin trap "" TSTP; __cc_print_secrets; __cc_print_meaning "$__cc_text"; __cc_describe_prompt) 2>/dev/null </dev/null >|"$__cc_channel.prompt"; __cc_ring "here $__cc_number" ;;
    c) __cc_discard_typed; __cc_offered=$__cc_text ;;
    h) __cc_handed=new ;;
    t) __cc_as_no_job __cc_prompt "$__cc_text" 48<&- 49>&- ;;
    r) __cc_set_reply "$__cc_text" ;;
    a) __cc_pending=1 ;;
    f) __cc_route=client ;;
    j) __cc_job=$__cc_text ;;
  esac
}

# Usage: __cc_as_no_job FUNCTION [WORD...]      A job of its own could be suspended without us, and would get Ctrl+C alone.
__cc_as_no_job() {
  local -
  [[ $BASHPID != "$$" ]] || builtin set +m
  "$@"
}

# Prints the variables that may be secret, for the helper to mask. In a subshell, since it sets an option.
__cc_print_secrets() (
  local __cc_name __cc_elements "IFS=$__cc_newline"
  builtin shopt -s nocasematch
  for __cc_name in $(\builtin compgen -v); do
    case $__cc_name in
      __cc_*) ;;
      "" | *pass* | *secret* | *token* | *cred* | *key* | *pw* | *auth* | *_pat*)
        __cc_elements="${__cc_name}[@]"
        builtin printf "secret=$__cc_name=%s\0" "${!__cc_elements}"
        ;;
    esac
  done
)

# Usage: __cc_print_meaning NAME      Says what the name is here, for claude, unless it is empty.
__cc_print_meaning() {
  [[ -n $1 ]] || return 0
  builtin printf "meaning="
  builtin type -a -- "$1" 2>/dev/null
  builtin printf "\0"
}

# An Enter that was pressed during the wait would run a command that the user has not seen.
__cc_discard_typed() {
  local __cc_typed
  [[ -z $__cc_fills ]] || builtin read -r -s -t 0.01 -N 100000 __cc_typed 2>/dev/null </dev/tty
}

# Only in a subshell, since a prompt may set variables.
__cc_describe_prompt() { builtin printf "%s" "${PS1@P}"; }

__cc_say() {
  builtin printf "%s: %s\n" "$__cc_cmd" "$1" >&2
}

# Assigning to an integer would evaluate the answer.
__cc_set_reply() {
  REPLY=0
  [[ ${REPLY@a} != *[aAilu]* ]] || builtin unset -v REPLY
  REPLY=$1
}

# Starts copying stdin, or the path given, to the helper, and tells it the pid that does it. No $(...) here: before 5.1,
# bash can hang when a trap interrupts one.
__cc_pump() {
  # shellcheck disable=SC2094
  (__cc_start_cat "${1:--}" 2>/dev/null 47<>"$__cc_channel.in" >|"$__cc_channel.in" 47>&- 48<&-)
}

__cc_start_cat() {
  builtin trap "" TSTP
  PATH=$PATH:/bin:/usr/bin builtin exec cat -- "$1" <&0 49>&- &
  builtin printf "%s\n" "$!" 1<>"$__cc_channel.cat"
  builtin printf "%s\n" "$!" >&49
}

# --- What the user calls ---

# Usage: ask [OPTION...] [QUESTION | /COMMAND]      Prints the answer, and leaves it in REPLY.
__cc_ask() {
  local "__cc_before=${__cc_before-$?}"
  if __cc_upgrade; then
    local "__cc_from_package=1"
    __cc_ask "$@"
    return "$?"
  fi
  local "__cc_pending=" "__cc_interrupted=" "__cc_code=0" "__cc_failure=1"
  # With --if, status 1 means no, so a failure of the shell side needs another.
  case " $* " in *" --if "*) __cc_failure=3 ;; esac
  __cc_put_question "$@"
  [[ -z "$__cc_pending" ]] || __cc_announce waited
  # A prompt such as starship may be drawn before our hook runs.
  __cc_read_status
  [[ -n "$__cc_interrupted" ]] || return "$__cc_code"
  __cc_pass_on_interrupt
}

# In an open shell, the user may have wrapped our name in an alias or a function since it was loaded.
__cc_upgrade() {
  local "__cc_keeps_name=1"
  __cc_renew
}

# The Bash tool of claude copies functions but no variables, so there it runs the command. `init` has checked the name.
if [[ -z ${__cc_keeps_name-} ]]; then
  builtin unalias "$__cc_cmd" cc_open cc_close 2>/dev/null || :
  builtin eval "function $__cc_cmd { case \"\${__cc_home-}\" in ?*) \\__cc_ask \"\$@\" || \\return \$? ;; *) \\command cc-shell ask \"\$@\" ;; esac; }"
fi

# Usage: cc_open      Starts claude now, so that the first question finds it warm.
function cc_open {
  local "__cc_interrupted=" "__cc_code=0"
  __cc_call open || __cc_code=$?
  [[ -n "$__cc_interrupted" ]] || return "$__cc_code"
  __cc_pass_on_interrupt
}

# --- The last commands ---

# Usage: __cc_note_line STATUS LINE HISTORY_ENTRY [FIELD...]
# The helper works out which of these lines a question is about. All that we decide is what text must not leave.
__cc_note_line() {
  local "__cc_line=$2" "__cc_listed=$3"
  if [[ $2 == [[:space:]]* || $3 == [[:space:]]* ]] || __cc_may_quote_private "$3"; then
    __cc_line="" __cc_listed="" __cc_private=1 __cc_private_at=$((__cc_commands + 1))
  elif [[ -z $__cc_asked && $2$3 == *"$__cc_newline"[[:blank:]]* ]]; then
    # An indented line of a paste may be a private command.
    __cc_private=1
  fi
  # Every request carries these, so the oldest are dropped.
  ((${#__cc_lines[@]} < 600)) || __cc_lines=("${__cc_lines[@]:20}")
  __cc_lines+=("status=$1" "line=$__cc_line" ${__cc_listed:+"history=$__cc_listed"})
  [[ -z $__cc_ran$__cc_asked ]] || __cc_lines+=(asked=1)
  __cc_lines+=("directory=$__cc_directory" "number=$((++__cc_commands))" "${@:4}")
  [[ -z $__cc_recorder_key ]] || __cc_mark_line "$__cc_line" "$__cc_listed" "$4"
  # Such a line may have changed what a claude that was started ahead must have been given.
  [[ $2$3 != *export* && $2$3 != *unset* ]] || __cc_warmed_in+=" "
}

# As `sudo !!` does right after a private line, and `!-3` or `!ls` at any time since. Where Enter did not show us the
# `!`, the history has the doubled space.
__cc_may_quote_private() {
  [[ -n $__cc_private_at ]] || return 1
  [[ -n $__cc_asked || ${__cc_entered-} != *\![[:alnum:]./?-]* ]] || return 0
  [[ $__cc_private_at == "$__cc_commands" ]] || return 1
  [[ ${__cc_entered-} == *\!* || $1 == *"  "* ]]
}

# Sets __cc_newest to the history's last entry: its number, \1, its time, \2 and its line. bash shows that only by
# printing it, and a file takes it without a process.
__cc_read_newest() {
  local __cc_file=$__cc_dir/history HISTTIMEFORMAT=$'\1%s\2'
  __cc_newest=""
  if __cc_dir_is_ours; then
    { builtin history 1 >|"$__cc_file" && IFS="" builtin read -r -d "" __cc_newest <"$__cc_file"; : >|"$__cc_file"; } 2>/dev/null
    __cc_newest=${__cc_newest%"$__cc_newline"}
  elif [[ -n $__cc_count && -n ${__cc_to-} ]]; then
    # The coprocess has yet to make the directory, or something has removed it.
    __cc_newest=$(\builtin history 1)
  elif [[ -z $__cc_count && (-z $__cc_watching || -n ${HISTIGNORE-} || ! -o history) ]]; then
    # The first line may stay out of the history unseen, and then yesterday's last entry must not pass for it.
    __cc_newest=$(\builtin history 1)
  fi
}

# Usage: __cc_note_history STATUS LAST_WORD LINE [FIELD...]      LINE is empty unless our Enter key saw it.
__cc_note_history() {
  local "__cc_added=" "__cc_alike="
  [[ $__cc_newest == "$__cc_entry" ]] || __cc_added=1
  [[ $2 != "$__cc_word_before" || (${HISTCONTROL-} != *dups* && ${HISTCONTROL-} != *both*) ]] || __cc_alike=1
  # A line that neither Enter nor the history shows us may have been private.
  [[ -n $3$__cc_added ]] || __cc_private=1
  __cc_note_line "$1" "$3" "${__cc_newest#*$'\2'}" ${__cc_added:+added=1} ${__cc_alike:+alike=1} "${@:4}"
}

# Usage: __cc_read_history STATUS LAST_WORD      __cc_entered has the line and the time of each Enter, if our Enter key saw them.
__cc_read_history() {
  local __cc_now='\#' __cc_newest __cc_seen=${__cc_entered-} __cc_began="" __cc_ended=${EPOCHREALTIME-}
  __cc_now=${__cc_now@P}
  # A line with a syntax error failed too, though bash does not count it.
  [[ $__cc_now != "$__cc_count" || ($1 == 2 && $__cc_seen == *[![:space:]]* && $__cc_seen != \#*) ]] || return 0
  __cc_read_newest
  [[ -z ${HISTIGNORE-} && -o history ]] || __cc_hide_if_ignored
  [[ $__cc_newest == "$__cc_entry" ]] || __cc_began=${__cc_newest%%$'\2'*}
  [[ -z ${__cc_entered[1]-} ]] || __cc_began=${__cc_entered[-1]}
  [[ -n $__cc_ended ]] || builtin printf -v __cc_ended "%(%s)T" -1
  [[ -z $__cc_count ]] || __cc_note_history "$1" "$2" "$__cc_seen" "began=${__cc_began#*$'\1'}" "ended=$__cc_ended"
  __cc_count=$__cc_now __cc_entry=$__cc_newest __cc_word_before=$2 __cc_directory=$PWD __cc_ran=""
}

# What the user keeps out of the history is private, so of __cc_seen only a question or what the history shows may leave.
__cc_hide_if_ignored() {
  case $__cc_seen in "" | [[:space:]]* | "$__cc_cmd "* | "$__cc_asked" | "${__cc_newest#*$'\2'}") return 0 ;; esac
  # Of several pasted commands, one may have been kept out.
  if [[ $__cc_newest != "$__cc_entry" ]] && ((__cc_now <= __cc_count + 1)); then __cc_seen=""; else __cc_seen=" "; fi
}

# Sets __cc_running to the line that the shell is on. There is none for a key of the user's, or for cc_on_answer.
__cc_find_running_line() {
  [[ -z ${READLINE_LINE+key}${__cc_job+hook} ]] || return 0
  local __cc_newest
  __cc_ran=1 __cc_running=${__cc_entered-}
  [[ -z $__cc_running ]] || return 0
  __cc_read_newest
  __cc_running=${__cc_newest#*$'\2'}
}

# A handed command that is recalled with Up repeats the newest entry. If the history dropped it, we could not tell it
# from a private line, so repeats are kept for this one line.
__cc_keep_a_repeat() {
  [[ ${HISTCONTROL-} == *dups* || ${HISTCONTROL-} == *both* ]] || return 0
  (builtin unset HISTCONTROL) 2>/dev/null || return 0
  __cc_users_control=$HISTCONTROL __cc_own_control=:
  [[ $HISTCONTROL != *space* && $HISTCONTROL != *both* ]] || __cc_own_control=ignorespace
  HISTCONTROL=$__cc_own_control
}

__cc_forget_repeats_again() {
  [[ -z $__cc_own_control || ${HISTCONTROL-} != "$__cc_own_control" ]] || HISTCONTROL=$__cc_users_control
  __cc_own_control=""
}

# Puts a command of claude's on the line if this shell can, and else in the history. Here, unlike in a command, -s
# replaces no entry.
__cc_pass_on_offer() {
  local __cc_newest
  __cc_forget_repeats_again
  __cc_unfilled=${__cc_fills:+$__cc_offered}
  if [[ -n $__cc_unfilled ]]; then
    __cc_fill_next_line
  elif [[ -n $__cc_offered ]]; then
    builtin history -s -- "$__cc_offered"
    __cc_read_newest
    __cc_entry=$__cc_newest
    [[ -z $__cc_handed || -n $__cc_watching ]] || __cc_keep_a_repeat
  fi
  __cc_offered=""
}

# --- Between commands ---

# Programs that join this shell take its settings from this file. The helper asks for the rest when it is unsure of it.
# The argument is empty if the helper has died.
__cc_publish_settings() {
  [[ ! -e $__cc_dir/report || -z $1 ]] || __cc_hint report
  local -a __cc_fields
  __cc_settings
  [[ "$PWD ${__cc_fields[*]}" == "$__cc_published" && -f $__cc_dir/settings ]] && return 0
  __cc_dir_is_ours || return 0
  { builtin printf "%s\0" "PWD=$PWD" "${__cc_fields[@]}" >|"$__cc_dir/settings"; } 2>/dev/null || :
  __cc_published="$PWD ${__cc_fields[*]}"
}

# A hint wakes the helper, so under auto only a new shell sends one to a helper that sleeps.
__cc_follow_directory() {
  [[ -n ${CC_SHELL_SOCKET-} && "$PWD $PATH" != "$__cc_warmed_in" ]] || return 0
  case ${CC_SHELL_PREWARM:-auto}:$__cc_warmed_in in
    start:) __cc_hint prewarm ;;
    start:*) [[ $__cc_warmed_in == "$PWD "* ]] || __cc_hint settle ;;
    auto:) __cc_asked_lately && __cc_hint ahead ;;
    auto:*) [[ -S $__cc_dir/socket ]] && __cc_asked_lately && __cc_hint ahead ;;
    *) return 0 ;;
  esac
  __cc_warmed_in="$PWD $PATH"
}

__cc_asked_lately() {
  local __cc_until __cc_now "__cc_file=${XDG_STATE_HOME:-$HOME/.local/state}/cc-shell/asking-until"
  [[ -f $__cc_file && -r $__cc_file ]] || return 1
  IFS="" builtin read -r __cc_until <"$__cc_file"
  builtin printf -v __cc_now "%(%s)T" -1
  [[ $__cc_until > $__cc_now ]]
}

# Prints finished background answers, and tells cc_on_answer of each.
__cc_announce() {
  local REPLY __cc_job "__cc_interrupted="
  # A helper that was stopped would hold up the prompt, and then be replaced with its answers lost.
  [[ -z ${CC_PID-} ]] || builtin kill -CONT "$CC_PID" 2>/dev/null || :
  while __cc_job="" && __cc_call announce "$1" && [[ -n "$__cc_job" ]]; do
    if typeset -f cc_on_answer >/dev/null; then cc_on_answer "${__cc_job%% *}" "${__cc_job##* }" || :; fi
  done
}

# A command that claude has handed over is on the line at one prompt. At the next, the helper hears what has run,
# and from a shell that can tell, how short the line became on the way.
__cc_follow_handed() {
  local "__cc_interrupted=" "__cc_pending="
  if [[ $__cc_handed == shown ]]; then
    __cc_handed=""
    __cc_call ran "${__cc_shortest-}" || :
    # The shell would draw its prompt over the end of the answer.
    [[ -z $__cc_interrupted ]] || builtin printf "\n" >&2
  fi
  [[ -z $__cc_handed ]] || __cc_handed=shown __cc_shortest=""
}

# Usage: __cc_take_unsent [PLAIN]      Offers what was typed during a turn and not sent: as a `? ` line if PLAIN is not
# empty, and otherwise as a command. A handed command has the line first.
__cc_take_unsent() {
  local __cc_words __cc_command
  [[ -z $__cc_handed$__cc_offered ]] && __cc_dir_is_ours || return 0
  { IFS="" builtin read -r -d "" __cc_words; IFS="" builtin read -r -d "" __cc_command; } <"$__cc_dir/unsent" || :
  builtin : >|"$__cc_dir/unsent"
  __cc_offered=$__cc_command
  [[ -z $1 ]] || __cc_mark_is_users || __cc_offered=$__cc_words
}

__cc_read_status() {
  local __cc_status
  if [[ -s "$__cc_dir/status" ]] && __cc_dir_is_ours; then
    IFS="" builtin read -r __cc_status <"$__cc_dir/status" || return 0
    builtin export "CC_STATUS=$__cc_status"
  elif [[ -n "${CC_STATUS-}" && $- == *i* ]]; then
    builtin export "CC_STATUS="
  fi
}

# --- Hooks ---

__cc_before_prompt() {
  local "__cc_code=$?" "__cc_word=$_" __cc_pipe=("${PIPESTATUS[@]}")
  # starship has taken $? by the time that we run, in or after its own hook.
  [[ ${FUNCNAME[1]-} != starship_precmd && $# -eq 0 ]] || __cc_code=${STARSHIP_CMD_STATUS:-$__cc_code}
  # So has bash-preexec.
  [[ ${PROMPT_COMMAND[*]-} != *__bp_precmd_invoke_cmd* ]] || __cc_code=${__bp_last_ret_value:-$__cc_code} __cc_word=${__bp_last_argument_prev_command-}
  # Without eval, the `local -` in there would have bash 4.4 add the rest of PROMPT_COMMAND to the history.
  # shellcheck disable=SC2016
  builtin eval '\__cc_at_prompt "$__cc_code" "$__cc_word"' || :
  return "$__cc_code"
}

# Gives the hooks after ours the $? that we saw. Its argument becomes their $_.
__cc_pass_status() {
  builtin unalias __cc_pass_status 2>/dev/null || :
  return "${__cc_seen_status-0}"
}

# Only a pipeline sets PIPESTATUS, and not from inside a function or eval. But bash parses PROMPT_COMMAND a line at a
# time, so an alias can put one on our second line. PS1 and an array's other elements get the status from bash itself.
# shellcheck disable=SC2142
__cc_prepare_pipestatus() {
  builtin unalias __cc_pass_status 2>/dev/null || :
  # On the left of &&, a status that is only passed on sets off no ERR trap.
  ((__cc_code == 0)) || builtin alias '__cc_pass_status=\__cc_pass_status "$__cc_seen_word" && :'
  # shellcheck disable=SC2128
  [[ ${PROMPT_COMMAND-} == *"$__cc_hook"?* ]] || return 0
  [[ ${#__cc_pipe[@]} -gt 1 || ${__cc_pipe[0]-} != "$__cc_code" ]] || return 0
  local __cc_part __cc_pipeline="" __cc_result=0 __cc_never="&&"
  for __cc_part in "${__cc_pipe[@]}"; do
    __cc_pipeline+="${__cc_pipeline:+|}(\\builtin exit $__cc_part)"
    [[ -o pipefail && $__cc_part == 0 ]] || __cc_result=$__cc_part
  done
  if ((__cc_result != __cc_code)); then
    ((!__cc_result == __cc_code)) || return 0
    __cc_pipeline="! $__cc_pipeline"
  fi
  # The last command never runs. It takes the argument that follows the alias.
  ((__cc_code != 0)) || __cc_never="||"
  # shellcheck disable=SC2139
  builtin alias "__cc_pass_status=! \\__cc_pass_status \"\$__cc_seen_word\"; $__cc_pipeline $__cc_never :"
}

__cc_complete() {
  # shellcheck source=/dev/null
  builtin source "$__cc_home/shell/completions/cc-shell.bash" && __cc_completions "$@"
}

__cc_hook_is_in_place() {
  [[ "${PROMPT_COMMAND[*]-} ${STARSHIP_PROMPT_COMMAND-} ${_PRESERVED_PROMPT_COMMAND-} ${precmd_functions[*]-}" == *__cc_before_prompt* ]]
}

__cc_install_hooks() {
  builtin export "CC_STATUS="
  builtin complete -o bashdefault -o default -F __cc_complete "$__cc_cmd" cc-shell 2>/dev/null || :
  [[ -z $__cc_binds_keys ]] || __cc_source keys.bash 2>/dev/null || __cc_binds_keys=""
  # A shell that inherits this has no such functions.
  # shellcheck disable=SC2016
  __cc_hook='${__cc_hooked:+__cc_before_prompt} || :'$__cc_newline'[[ -z ${__cc_hooked-} ]] || __cc_pass_status "${__cc_seen_word-}"'
  [[ -z ${__cc_hooked-} ]] || ! __cc_hook_is_in_place || return 0
  __cc_hooked=1
  if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
    precmd_functions+=(__cc_before_prompt)
  elif [[ ${PROMPT_COMMAND-} == starship_precmd ]]; then
    # shellcheck disable=SC2016,SC2178,SC2179
    PROMPT_COMMAND+=$__cc_newline'${__cc_hooked:+__cc_before_prompt} ${__cc_hooked:+after-starship}'
  else
    # First, to see $?. For an array this sets the first element.
    # shellcheck disable=SC2128,SC2178
    PROMPT_COMMAND=$__cc_hook${PROMPT_COMMAND:+$__cc_newline$PROMPT_COMMAND}
  fi
}

__cc_at_prompt() {
  local -
  builtin set +aehkuvx
  local __cc_alive=$__cc_to __cc_nudged=""
  __cc_seen_status=$1 __cc_seen_word=$2
  __cc_prepare_pipestatus
  __cc_read_history "$@"
  [[ -z $__cc_recorder_key ]] || __cc_mark_prompt
  [[ ! -e $__cc_dir/report ]] || __cc_hear_helper
  __cc_publish_settings "$__cc_alive"
  [[ -z $__cc_binds_keys ]] || __cc_tend_keys
  [[ -z $__cc_handed ]] || "${__cc_follower:-__cc_follow_handed}"
  [[ ! -s $__cc_dir/unsent ]] || __cc_take_unsent "$__cc_fills"
  __cc_read_status
  [[ -z $__cc_offered$__cc_unfilled$__cc_own_control ]] || __cc_pass_on_offer
  [[ -z $__cc_watching ]] || __cc_fills=""
  __cc_hear_helper
  [[ -n $__cc_alive ]] || return 0
  __cc_follow_directory
  [[ -z $__cc_nudged ]] || __cc_announce prompt
}

# Sets __cc_nudged, and empties __cc_alive at the end of its output. A hint to a helper that has died would kill the shell.
__cc_hear_helper() {
  local __cc_rest
  while [[ -n $__cc_alive ]] && builtin read -t 0 -u "$__cc_from"; do
    if builtin read -r -u "$__cc_from" __cc_rest; then __cc_nudged=1; else __cc_alive=""; fi
  done
}

# --- Loading ---

__cc_shell="bash ${BASH_VERSION%%(*}" __cc_before_5_1=""
[[ $BASH_VERSION != 4.* && $BASH_VERSION != 5.0.* ]] || __cc_before_5_1=1
builtin export -n __cc_home __cc_node __cc_cmd __cc_binds_keys
[[ $__cc_home == /* ]] || __cc_home=$PWD/$__cc_home
if [[ -z ${__cc_owner-} || ${__cc_loaded_by-} != "$$" ]]; then
  __cc_owner=$BASHPID __cc_loaded_by=$$ __cc_newline=$'\n' __cc_to="" __cc_from="" __cc_key=""
  __cc_published="" __cc_warmed_in="" __cc_hints=0 __cc_count="" __cc_entry="" __cc_word_before=""
  builtin unset CC_SHELL_SOCKET CC_PID
  __cc_name_directory || :
  # claude runs the rc file for its Bash tool.
  [[ -n ${CLAUDECODE-} ]] || __cc_start || :
fi
[[ $- != *i* ]] || __cc_install_hooks || :
fi
;;
esac
case $__cc_options in *:aliases*) \builtin shopt -s expand_aliases ;; esac
case $__cc_options in *: | *:comments*) ;; *) \builtin shopt -u interactive_comments ;; esac
case ${__cc_options%%:*} in *a*) \builtin set -a ;; esac
case ${__cc_options%%:*} in *k*) \builtin set -k ;; esac
\builtin unset __cc_options
