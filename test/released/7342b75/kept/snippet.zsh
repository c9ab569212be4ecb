__cc_home='@PACKAGE@' __cc_node='@NODE@'
# cc-shell for zsh, made by `cc-shell init zsh`. The body is quoted so that it is parsed with aliases off.
# It comes in parts, since the time that eval takes grows faster than its text.
case ${ZSH_VERSION-} in
"" | [0-4].* | 5.[0-7] | 5.[0-7][!0-9]*) \printf '%s\n' "cc-shell: this needs zsh 5.8 or later${ZSH_VERSION:+, not $ZSH_VERSION}" >&2 ;;
*)
function __cc_load {
\builtin emulate -LR zsh -o no_aliases
\builtin eval '

builtin unalias ask cc_open cc_close 2>/dev/null || :
zmodload -F zsh/system b:sysopen b:sysread b:syswrite p:sysparams

# --- The runtime directory ---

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

# --- The coprocess ---

__cc_start() {
  setopt local_options no_monitor no_bg_nice
  __cc_hang_up
  local __cc_w __cc_r __cc_users_w __cc_users_r
  { : >&p } 2>/dev/null && builtin exec {__cc_users_w}>&p {__cc_users_r}<&p

  coproc __cc_become_waiter 2>/dev/null
  typeset -g CC_PID=$!
  __cc_disown
  # Plain copies would be inherited by every program.
  builtin exec {__cc_w}>&p {__cc_r}<&p
  sysopen -w -o cloexec -u __cc_to /dev/fd/$__cc_w 2>/dev/null && sysopen -r -o cloexec -u __cc_from /dev/fd/$__cc_r
  builtin exec {__cc_w}>&- {__cc_r}<&-

  # zsh has one coprocess slot. Reading an empty coprocess to its end frees it; one that was there is led back in.
  if [[ -n $__cc_users_w ]]; then
    coproc { __cc_hang_up; command -p cat <&$__cc_users_r {__cc_users_w}>&- & builtin exec cat >&$__cc_users_w }
    __cc_disown
    builtin exec {__cc_users_w}>&- {__cc_users_r}<&-
  else
    coproc :
    __cc_disown
    builtin read -p __cc_r || :
  fi
  builtin export CC_SHELL_SOCKET=$__cc_dir/socket
  [[ ! -o zle || -z $__cc_from ]] || zle -F $__cc_from __cc_on_nudge
}

__cc_disown() {
  local __cc_job=${(k)jobstates[(r)*:$!=*]}
  [[ -z $__cc_job ]] || builtin disown %$__cc_job 2>/dev/null || :
}

# It must exec: a forked zsh holds both ends of the pipe, and would never see it close.
__cc_become_waiter() {
  builtin trap "" INT QUIT TSTP HUP
  local -a __cc_fields __cc_through __cc_zsh=($ZSH_ARGZERO ${^path}/zsh)
  [[ ! -o interactive || ! -x /usr/bin/perl ]] || __cc_through=(/usr/bin/perl -t $__cc_home/shell/leave-terminal.pl)
  __cc_settings
  builtin export $__cc_fields CC_SHELL_LOADED_IN=$PWD
  __cc_zsh=(${(M)^__cc_zsh:#/*/zsh}(N-*) /bin/zsh)
  builtin exec $__cc_through $__cc_zsh[1] -f $__cc_home/shell/waiter.sh $__cc_dir $__cc_owner "$__cc_node" $__cc_home/dist/helper.js
}

__cc_add_alias() { __cc_fields+=("CC_SHELL_CLAUDE_ALIAS=${aliases[claude]-}") }

__cc_hang_up() {
  [[ ! -o zle || -z $__cc_from ]] || zle -F $__cc_from 2>/dev/null
  [[ -z $__cc_to ]] || builtin exec {__cc_to}>&-
  [[ -z $__cc_from ]] || builtin exec {__cc_from}<&-
  __cc_to= __cc_from=
}

# Usage: cc_close      Ends the conversation, the helper and claude, and waits until they are gone.
function cc_close {
  builtin emulate -LR zsh
  [[ $sysparams[pid] == $__cc_owner ]] || return 0
  builtin trap "" PIPE
  local __cc_rest __cc_code=0 __cc_tries=0
  if [[ -n $__cc_to ]] && builtin print -u $__cc_to close 2>/dev/null; then
    builtin kill -TERM $CC_PID 2>/dev/null
    # It is disowned, so we wait for the end of its output instead.
    while ((__cc_code == 0)); do sysread -t 3 -i $__cc_from __cc_rest || __cc_code=$?; done
    ((__cc_code == 5)) || builtin kill -KILL $CC_PID 2>/dev/null
    while ((__cc_tries++ < 50000)) && builtin kill -0 $CC_PID 2>/dev/null; do :; done
  fi
  __cc_hang_up
  ! __cc_dir_is_ours || command -p rm -rf -- $__cc_dir
  builtin unset CC_PID CC_SHELL_SOCKET
  __cc_name_directory
}

'
\builtin eval '

# --- Requests ---

__cc_settings() {
  __cc_fields=( ${CLAUDE_BIN+"CLAUDE_BIN=$CLAUDE_BIN"} ${CLAUDE_MODEL+"CLAUDE_MODEL=$CLAUDE_MODEL"} ${CC_SHELL_EFFORT+"CC_SHELL_EFFORT=$CC_SHELL_EFFORT"} ${CLAUDE_ALLOWED_TOOLS+"CLAUDE_ALLOWED_TOOLS=$CLAUDE_ALLOWED_TOOLS"} ${CC_SHELL_IDLE_MINUTES+"CC_SHELL_IDLE_MINUTES=$CC_SHELL_IDLE_MINUTES"} ${CC_SHELL_ENGINE+"CC_SHELL_ENGINE=$CC_SHELL_ENGINE"} ${CC_SHELL_TRUST+"CC_SHELL_TRUST=$CC_SHELL_TRUST"} ${CC_SHELL_SYSTEM_FILE+"CC_SHELL_SYSTEM_FILE=$CC_SHELL_SYSTEM_FILE"} ${CC_SHELL_CONTEXT+"CC_SHELL_CONTEXT=$CC_SHELL_CONTEXT"} ${CC_SHELL_PREWARM+"CC_SHELL_PREWARM=$CC_SHELL_PREWARM"} ${TERM+"TERM=$TERM"} ${NO_COLOR+"NO_COLOR=$NO_COLOR"} )
  __cc_add_alias
}

__cc_make_dir() {
  __cc_dir_is_ours && return
  command -p mkdir -p -m 700 -- "$__cc_dir" 2>/dev/null || :
  __cc_dir_is_ours
}

# The helper removes the one for input after cutting it short.
__cc_make_fifos() {
  [[ -p $__cc_channel.up ]] || command -p mkfifo -m 600 -- "$__cc_channel.down" "$__cc_channel.in" "$__cc_channel.up" 2>/dev/null || return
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
  [[ $- != *i* ]] || __cc_fields+=(interactive=1 "running=$__cc_running" "before=$__cc_before" "private=$__cc_private" "fills=$__cc_fills" "${__cc_last[@]}")
  builtin printf "%s\0" "version=1" "op=$1" "name=ask" "shell=$__cc_shell" "cwd=$PWD" "pid=${__cc_asker-$$}" "owner=$__cc_owner" \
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
  __cc_check_install || { __cc_code=1 && return; }
  if [[ $__cc_asker == "$__cc_owner" && ($__cc_route == dead || $__cc_route == stuck) ]]; then
    [[ $__cc_route == dead ]] || builtin kill -KILL "$CC_PID" 2>/dev/null || :
    __cc_start
    __cc_exchange "$@"
    __cc_code=$?
    [[ -n $__cc_route && -z $__cc_interrupted ]] || return 0
  fi
  { __cc_request "$@" | "$__cc_node" "$__cc_home/dist/client.cjs" shell "$__cc_dir" "$__cc_route" 3<&0 <&7; } 7<&0
  __cc_code=$?
  # The client leaves in a file what only the shell can do, such as setting REPLY.
  local "__cc_file=$__cc_dir/frames.$__cc_asker"
  __cc_dir_is_ours && [[ -f $__cc_file ]] || __cc_file=${XDG_STATE_HOME:-$HOME/.local/state}/cc-shell/shells/${__cc_dir##*/}/frames.$__cc_asker
  [[ ! -f $__cc_file ]] || { __cc_relay 0 <"$__cc_file"; command -p rm -f -- "$__cc_file"; }
}

# Lends the terminal to the helper for one prompt, such as an approval.
__cc_prompt() {
  __cc_check_install && "$__cc_node" "$__cc_home/dist/client.cjs" prompt "$__cc_dir" "$1" </dev/null >/dev/null
}

__cc_loaded_in=$PWD

# Makes sure of __cc_home and __cc_node. With __cc_node_failed set, it tries that Node out, and then the one on PATH.
__cc_check_install() {
  local __cc_found
  if [[ ! -f $__cc_home/dist/helper.js ]]; then
    if ! __cc_found=$(\command cc-shell --print-home 2>/dev/null </dev/null) || [[ ! -f $__cc_found/dist/helper.js ]]; then
      __cc_say "cc-shell is no longer in $__cc_home; generate this again with: cc-shell init zsh"
      return 1
    fi
    __cc_home=$__cc_found
  fi
  # A version manager may have removed the Node that we were generated with.
  [[ -x $__cc_node ]] || __cc_node=$(whence -p node) || {
    __cc_say "Node was not found; install Node 20.19 or later, or put it on PATH"
    return 1
  }
  [[ -n ${__cc_node_failed-} ]] || { [[ $__cc_node != "${__cc_node_found-}" ]] && __cc_node_is_shim; } || return 0
  __cc_found=$(/bin/sh "$__cc_home/shell/find-node.sh" "$__cc_node" "${__cc_loaded_in-}" "$PWD") || return 1
  __cc_node=$__cc_found __cc_node_found=$__cc_found __cc_node_failed=""
}

# As is_shim in shell/waiter.sh.
__cc_node_is_shim() {
  [[ $__cc_node == */shims/node || $__cc_node == *volta/bin/node || -e ${__cc_node%/*}/volta-shim ]] ||
    ! IFS="" builtin read -r -d "" __cc_found 2>/dev/null <"$__cc_node"
}

# A reader that left is no error to report.
__cc_cannot_write() {
  [[ -p /dev/fd/1 || -S /dev/fd/1 ]] && return 141
  __cc_say "the answer could not be written; is the disk full, or stdout closed?"
  return 1
}

__cc_helper_died() {
  [[ -z $__cc_cat ]] || builtin kill "$__cc_cat" 2>/dev/null
  command -p rm -f -- "$__cc_channel.request"
  __cc_set_reply ""
  __cc_say "the helper died during this question, which was not sent again; the conversation is kept"
  return 1
}

'
\builtin eval '

# --- A question and its answer ---

# Our trap is gone by now, so the signal does what it would have done: end a loop, or run a trap. This must not be
# called on the left of ||, where zsh turns the status into 1.
__cc_pass_on_interrupt() {
  builtin kill -INT "${sysparams[pid]}"
  return 130
}

# Sets __cc_code. At the end of a pipeline zsh runs us in the shell itself, while Ctrl+C and Ctrl+Z go to the other
# members, so there we fork into their job.
__cc_put_question() {
  if [[ ! -o monitor || ! -p /dev/fd/0 || "${sysparams[pid]}" != "$__cc_owner" ]]; then
    __cc_call ask "$@" || __cc_code=$?
    return 0
  fi
  builtin emulate -L zsh
  builtin trap "" PIPE
  __cc_ring || __cc_start
  __cc_on_terminal+=piped
  (
    local __cc_forked=1
    __cc_call ask "$@" || __cc_code=$?
    # The shell takes the signal for its own from a job that died of it, which a forked zsh cannot.
    [[ -z $__cc_interrupted ]] || builtin exec /bin/sh -c "kill -INT \$\$"
    builtin exit $__cc_code
  )
  __cc_code=$?
  ((__cc_code > 128)) || __cc_on_terminal=${__cc_on_terminal%piped}
  if ((__cc_code == 130)); then __cc_interrupted=1; elif __cc_ring; then __cc_call reply || :; fi
}

# Usage: __cc_call OPERATION [WORD...]
__cc_call() {
  builtin emulate -LR zsh -o no_multibyte -o no_multios -o no_bg_nice
  builtin trap "" PIPE
  local __cc_route __cc_code=0 __cc_out __cc_err __cc_stdin __cc_asker=$sysparams[pid]
  __cc_note_stdio
  [[ $1 != widget ]] || __cc_err=
  [[ $1 != ask ]] || __cc_ran=1
  __cc_exchange "$@" || __cc_code=$?
  [[ -z $__cc_route || -n $__cc_interrupted ]] || __cc_take_other_route "$@" || :
  [[ -z $__cc_interrupted ]] || return 130
  return __cc_code
}

__cc_print_environment() {
  local -a __cc_exported
  local __cc_name
  for __cc_name in ${(k)parameters[(R)[sif]*-export*]}; do __cc_exported+=("$__cc_name=${(P)__cc_name}"); done
  builtin print -rN -- "" environment $__cc_exported
}

# Makes the request by the FIFOs, or else sets __cc_route. zsh maps memory for each call of a function, so the usual
# case is tested in line.
__cc_exchange() {
  # A read would go on after a trap that the user has set. A background subshell must keep ignoring the signal.
  ((ZSH_SUBSHELL && ! $+functions[TRAPINT] && ! $+__cc_forked)) || builtin trap "__cc_interrupted=1; return 130" INT
  local __cc_number=0 __cc_tries=0 __cc_channel __cc_both __cc_down __cc_up __cc_file __cc_byte __cc_buffer __cc_grace
  __cc_route=dead
  [[ -n $__cc_to ]] || return 1
  __cc_route=lost
  [[ -d $__cc_dir && -O $__cc_dir && ! -L $__cc_dir ]] || __cc_make_dir || { __cc_ring lost; return 1 }
  until __cc_channel=$__cc_dir/$__cc_number && sysopen -w -o excl,cloexec -m 600 -u __cc_file $__cc_channel.request 2>/dev/null; do
    ((++__cc_number < 1000)) || return 1
  done
  {
    __cc_request "$@" 2>/dev/null >&$__cc_file || return 1
    [[ -p $__cc_channel.in ]] || __cc_make_fifos || return 1
    # With a writer of our own, opening cannot block. Once we drop it, the end of the FIFO means that the helper died.
    sysopen -rw -o cloexec -u __cc_both $__cc_channel.down && sysopen -r -o cloexec -u __cc_down $__cc_channel.down &&
      sysopen -rw -o cloexec -u __cc_up $__cc_channel.up || return 1
    __cc_route=dead
    builtin print -u $__cc_to "+ask $__cc_number" 2>/dev/null || return 1
    until sysread -s 2 -t 0.05 -i $__cc_down __cc_byte; do
      # It may have acknowledged and died since the read.
      __cc_ring || { sysread -s 2 -t 0 -i $__cc_down __cc_byte && break } || return 1
      ((++__cc_tries < 160)) || { __cc_route=stuck; return 1 }
    done
    __cc_route=
    builtin exec {__cc_both}>&- {__cc_file}>&-
    __cc_both= __cc_file=
    __cc_relay $__cc_down
  } always {
    if [[ -n $__cc_interrupted && -n $__cc_grace ]] && __cc_ring "stop $__cc_number"; then
      __cc_interrupted=
      __cc_relay $__cc_down || :
      __cc_interrupted=1
    fi
    for __cc_file in $__cc_file $__cc_both $__cc_down $__cc_up; do builtin exec {__cc_file}>&-; done
    [[ $__cc_route == (|client) || -n $__cc_interrupted ]] || command -p rm -f -- $__cc_channel.request
  }
}

# Carries out the frames on a descriptor, until one gives the status. A frame is a letter, a length, and that many bytes.
# Output goes past the buffer of stdout, which a trap that comes during the write would flush a second time.
__cc_relay() {
  local __cc_input=$1 __cc_head __cc_text __cc_more __cc_cat __cc_drawn
  (($+__cc_buffer)) || local __cc_buffer
  local -i __cc_size
  {
    while [[ -z $__cc_interrupted ]]; do
      __cc_head=${${__cc_buffer[1,16]}%%$__cc_newline*}
      __cc_size=$#__cc_head+1
      ((__cc_size > $#__cc_buffer)) || __cc_size+=${__cc_head#? }
      if ((__cc_size > $#__cc_buffer)); then
        ((__cc_size < 131072)) || { __cc_read_long $((__cc_size - $#__cc_buffer)) && continue || break }
        sysread -s $((__cc_size > 2048 ? 65536 : 2048)) -i $__cc_input __cc_more || break
        __cc_buffer+=$__cc_more
        continue
      fi
      __cc_text=${__cc_buffer[$#__cc_head+2,__cc_size]}
      __cc_buffer=${__cc_buffer[__cc_size+1,-1]}
      case $__cc_head in
        l*)
          if [[ ${(t)REPLY} == scalar ]]; then REPLY=$__cc_text; else __cc_set_reply $__cc_text; fi
          builtin syswrite -- $__cc_text$__cc_newline || __cc_cannot_write
          return
          ;;
        o*) builtin syswrite -- "$__cc_text" || { __cc_cannot_write; return } ;;
        z*) builtin syswrite -- ${(#):-0} ;;
        e*)
          if (($+__cc_errors)); then __cc_errors+=$__cc_text; else builtin syswrite -o 2 -- "$__cc_text"; fi
          __cc_drawn=${__cc_text:#*(K|$__cc_newline)}
          ;;
        i*) __cc_cat=$(__cc_pump $__cc_text) && builtin print -u $__cc_up $__cc_cat ;;
        g*) __cc_grace=1 ;;
        p*) __cc_cat= && __cc_ring "here $__cc_number" ;;
        d*) __cc_describe_prompt 2>/dev/null </dev/null >|$__cc_channel.prompt; __cc_ring "here $__cc_number" ;;
        t*) __cc_prompt $__cc_text ;;
        r*) __cc_set_reply $__cc_text ;;
        c*) builtin print -rz -- $__cc_text ;;
        a*) __cc_pending=1 ;;
        f*) __cc_route=client ;;
        j*) __cc_job=$__cc_text ;;
        s*) return $__cc_text ;;
      esac
    done
    [[ -z $__cc_interrupted ]] && __cc_helper_died
  } always {
    [[ -z $__cc_drawn ]] || builtin print -nu2 "\r\e[K"
  }
}

# Adds at least this many bytes to the buffer. Each use of a string costs zsh its whole length, so they are joined once.
__cc_read_long() {
  local -i __cc_missing=$1
  local -a __cc_parts
  {
    while ((__cc_missing > 0)); do
      [[ -z $__cc_interrupted ]] && sysread -s 65536 -i $__cc_input __cc_more || return
      __cc_parts+=("$__cc_more")
      __cc_missing=__cc_missing-$#__cc_more
    done
  } always {
    # Also after Ctrl+C, when --each reads on.
    __cc_buffer+=${(j::)__cc_parts}
  }
}

# In a subshell, since a prompt may set variables.
__cc_describe_prompt() {
  (builtin setopt multibyte && options[promptsubst]=${__cc_substitutes:-off} && builtin print -rn -- "${(%%)PS1}")
}

# With stderr closed, the complaint of print about that would end a script.
__cc_say() {
  builtin syswrite -o 2 -- "ask: $1$__cc_newline"
}

# Assigning to a number would evaluate the answer.
__cc_set_reply() {
  [[ ${(t)REPLY} == (|scalar|scalar-local|scalar-export) ]] || builtin unset REPLY
  typeset -g REPLY=$1
}

# Starts copying stdin, or the path given, to the helper, and prints the pid that does it.
__cc_pump() {
  local __cc_source __cc_reader __cc_sink
  builtin exec {__cc_source}<&0 {__cc_reader}<>$__cc_channel.in {__cc_sink}>$__cc_channel.in 2>/dev/null
  builtin exec {__cc_reader}>&-
  PATH=$PATH:/bin:/usr/bin command cat -- ${1:--} <&$__cc_source >&$__cc_sink &
  builtin print $!
}

'
\builtin eval '

# --- What the user calls ---

# Usage: ask [OPTION...] [QUESTION | /COMMAND]      Prints the answer, and leaves it in REPLY.
function ask {
  local "__cc_before=$?"
  # The Bash tool of claude copies functions, but no variables.
  [[ -n "${__cc_home-}" ]] || { command cc-shell ask "$@"; return; }
  local "__cc_pending=" "__cc_interrupted=" "__cc_code=0"
  __cc_put_question "$@"
  [[ -z "$__cc_pending" ]] || __cc_announce waited
  [[ -n "$__cc_interrupted" ]] || return "$__cc_code"
  __cc_pass_on_interrupt
}

# Usage: cc_open      Starts claude now, so that the first question finds it warm.
function cc_open {
  local "__cc_interrupted=" "__cc_code=0"
  __cc_call open || __cc_code=$?
  [[ -n "$__cc_interrupted" ]] || return "$__cc_code"
  __cc_pass_on_interrupt
}

# --- The last command ---

# Usage: __cc_note_command STATUS LINE BEGAN ENDED      Our own lines do not hide the command that they are about.
__cc_note_command() {
  [[ $2 != *export* && $2 != *unset* ]] || __cc_warmed_in+=" "
  if [[ -z $2 || $2 == [[:space:]]* ]]; then
    __cc_last=() __cc_private=1
  elif ! __cc_is_our_line "$2"; then
    __cc_last=("status=$1" "line=$2" "began=$3" "ended=$4" "directory=$__cc_directory" "number=$((++__cc_commands))")
  elif ((${#__cc_last[@]} > 0 && ${#__cc_last[@]} < 56)); then
    __cc_last+=("since=$2")
  else
    # Every request carries these, so after fifty questions the command is forgotten.
    __cc_last=()
  fi
}

__cc_is_our_line() {
  case "$1 " in
    "ask "* | "cc-shell "* | "cc_open "* | "cc_close "*) ;;
    *"ask"*" /fix"[^[:alnum:]/._-]* | *"ask"*" /last"[^[:alnum:]/._-]*) ;;
    # Such as an alias for us.
    *) [[ -n $__cc_asked || (-n $__cc_ran && $1 != *[\;\&\|]*) ]] ;;
  esac
}

# --- Between commands ---

# Programs that join this shell take its settings from this file.
__cc_publish_settings() {
  local -a __cc_fields
  __cc_settings
  [[ "$PWD ${__cc_fields[*]}" != "$__cc_published" || ! -f $__cc_dir/settings ]] && __cc_dir_is_ours || return 0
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
  [[ -f $__cc_file && -r $__cc_file ]] && IFS="" builtin read -r __cc_until <"$__cc_file" && __cc_now=${(%):-"%D{%s}"} && [[ $__cc_until > $__cc_now ]]
}

# Prints finished background answers, and tells cc_on_answer of each.
__cc_announce() {
  local REPLY __cc_job "__cc_interrupted="
  while __cc_job="" && __cc_call announce "$1" && [[ -n "$__cc_job" ]]; do
    if typeset -f cc_on_answer >/dev/null; then cc_on_answer "${__cc_job%% *}" "${__cc_job##* }" || :; fi
  done
}

'
\builtin eval '

# --- Hooks ---

__cc_before_command() {
  builtin emulate -L zsh
  __cc_running="$1" __cc_ran="" __cc_on_terminal="" __cc_directory="$PWD" __cc_began="${(%):-%D{%s.%3.\}}"
  [[ ! -t 1 ]] || __cc_on_terminal+=1
  [[ ! -t 2 ]] || __cc_on_terminal+=2
}

__cc_before_prompt() {
  local __cc_code="$?" __cc_option=off
  [[ ! -o prompt_subst ]] || __cc_option=on
  builtin emulate -L zsh
  __cc_substitutes=$__cc_option
  builtin trap "" PIPE
  # A line with a syntax error was entered, and never ran.
  [[ -n $__cc_running || $__cc_code != 1 || $__cc_entered != *[^[:space:]]* ]] || __cc_running=$__cc_entered __cc_began= __cc_directory=$PWD
  [[ -z $__cc_running ]] || __cc_note_command $__cc_code $__cc_running "$__cc_began" "${(%):-%D{%s.%3.\}}"
  # When a function at the end of a pipeline is interrupted, zsh loses its copy of a descriptor that was redirected.
  [[ $__cc_on_terminal != *1*piped || -t 1 ]] || builtin exec 1<>$TTY
  [[ $__cc_on_terminal != *2*piped || -t 2 ]] || builtin exec 2<>$TTY
  __cc_running= __cc_hinted= __cc_on_terminal= __cc_asked= __cc_entered= __cc_ran=
  __cc_publish_settings
  __cc_follow_directory
  __cc_bind_own_key
  [[ -z $__cc_wrap_enter || ! -o zle ]] || __cc_watch_enter
  # compinit may have run after us.
  ((! $+functions[compdef] || ! $+_comps)) || (($+_comps[cc-shell] && $+_comps[ask])) || compdef __cc_complete ask cc-shell
  return 0
}

__cc_complete() {
  builtin source $__cc_home/shell/completions/_cc-shell
}

__cc_watch_typing() {
  builtin emulate -L zsh
  local __cc_ready=$1
  zle -F $__cc_ready
  builtin exec {__cc_ready}<&-
  autoload -Uz add-zle-hook-widget
  add-zle-hook-widget line-pre-redraw __cc_on_keystroke
  # Keys that were typed ahead are read before we are called.
  zle __cc_on_keystroke
  __cc_bind_alt_e
}

# Hints once that a question is being typed, and under auto again as its options say more of what it needs.
__cc_on_keystroke() {
  [[ ("$BUFFER" == *"ask "* || "$BUFFER" == "? "*) && "${CC_SHELL_PREWARM-}" != off ]] || return 0
  builtin emulate -LR zsh -o extended_glob
  local __cc_options
  # Split into words, so that a pipe between quotes does not count.
  if [[ ${CC_SHELL_PREWARM:-auto} == auto && ($BUFFER == "ask "* || " ${(j: :)${(@)${(z)BUFFER}//[[:space:]]/_}} " == *" | ask "*) ]]; then
    __cc_options=${${BUFFER#(|*\|[ ]#)ask }[1,200]}
    __cc_options=${(M)__cc_options##(-[^ ]##[ ]##([^- ][^ ]#[ ]##|))#}
  elif [[ $BUFFER != "ask "* ]]; then
    [[ $BUFFER == "? "* && -z $__cc_hinted ]] && ! __cc_mark_is_taken || return 0
  fi
  [[ $__cc_hinted != "+$__cc_options" ]] || return 0
  builtin trap "" PIPE
  __cc_hinted=+$__cc_options
  __cc_hint prewarm ${(Q)${(z)__cc_options}}
}

# The helper writes a line when a background question has finished.
__cc_on_nudge() {
  local __cc_rest
  if sysread -t 0 -i "$1" __cc_rest; then
    zle -I
    __cc_announce prompt </dev/null
  elif [[ $? != 4 ]]; then
    zle -F "$1"
  fi
  return 0
}

__cc_install_hooks() {
  alias ask="noglob ask"
  typeset -ga preexec_functions precmd_functions
  preexec_functions=(${preexec_functions:#__cc_before_command} __cc_before_command)
  precmd_functions=(${precmd_functions:#__cc_before_prompt} __cc_before_prompt)
  [[ -o zle ]] && zmodload zsh/zle || return 0
  # /dev/null is always ready, so this runs as soon as the first prompt waits for a key.
  local __cc_ready
  sysopen -r -o cloexec -u __cc_ready /dev/null && zle -F $__cc_ready __cc_watch_typing
  __cc_install_keys
}

'
\builtin eval '

# --- Plain words ---

# At Enter, on __cc_line. The shell is made to read a question as a comment, so the screen and the history keep it as
# typed, and none of it is ever parsed. A comment is one line, so a paste is joined.
__cc_prepare_line() {
  if [[ $__cc_line == "ask "*"$__cc_quote"* ]]; then
    __cc_escape_apostrophes
  elif [[ $__cc_line == "? "* ]] && ! __cc_mark_is_taken; then
    __cc_asked=$__cc_line __cc_question=${__cc_line:2} __cc_line=${__cc_line//$__cc_newline/↵}
    # The space keeps a leading dash from being an option.
    [[ $__cc_question != -* ]] || __cc_question=" $__cc_question"
    __cc_plain=1
    # Should comments be off after all, the parenthesis makes the line an error.
    builtin alias "?=__cc_restore_syntax; ask \"\$__cc_question\" # )"
  fi
}

# __cc_open is what is open, the innermost first: single quotes, ansi quotes, double quotes, backticks or parentheses.
__cc_escape_apostrophes() {
  local __cc_rest="$__cc_line" __cc_open=- __cc_ours=1 __cc_text __cc_mark
  __cc_line=""
  while __cc_text=${__cc_rest%%[\"\`\\\(\)\|\;\&"$__cc_quote$__cc_newline"]*} && [[ $__cc_text != "$__cc_rest" ]]; do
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
        if [[ $__cc_ours$__cc_open$__cc_text == 1s-*[[:alnum:]] && $__cc_rest == [[:alpha:]]*"$__cc_quote"* && ${__cc_rest%%"$__cc_quote"*} != *[[:space:]=] ]]; then
          __cc_mark+=\\$__cc_mark$__cc_mark
        else __cc_open=${__cc_open:1}; fi
        ;;
      a"$__cc_quote" | d\" | b\` | p\)) __cc_open=${__cc_open:1} ;;
      [-bp]\") __cc_open=d$__cc_open ;;
      [-dp]\`) __cc_open=b$__cc_open ;;
      [-dp]\() [[ $__cc_open != p* && $__cc_text != *\$ && $__cc_open$__cc_text != -*[\<\>=] ]] || __cc_open=p$__cc_open ;;
      -[\|\;\&]) if [[ " ${__cc_rest# }" == " ask "* ]]; then __cc_ours=1; else __cc_ours=""; fi ;;
      -"$__cc_newline") __cc_rest=$__cc_mark$__cc_rest && break ;;
    esac
    __cc_line+=$__cc_mark
  done
  __cc_line+=$__cc_rest
}

# A quote with no partner can be nothing else. One after a letter is a quote only in an option or another command.
__cc_is_apostrophe() {
  [[ $__cc_line == *[^[:space:]=] && $__cc_rest != *"$__cc_quote"* ]] ||
    [[ -n $__cc_ours && $__cc_text == *[[:alnum:]] && ${__cc_line##*[[:space:]]} != -* ]]
}

'
\builtin eval '

# At the first prompt, when the plugins have loaded. add-zle-hook-widget would loop for ever through a plugin that has
# wrapped its widget, so we keep what was there under a number, and each nested call goes one further down.
__cc_watch_enter() {
  __cc_wrap_enter=
  [[ $widgets[zle-line-finish] != user:__cc_on_enter ]] || return 0
  ((! $+widgets[zle-line-finish])) || zle -A zle-line-finish .cc-shell-line-finish-$((++__cc_wraps))
  zle -N zle-line-finish __cc_on_enter
}

__cc_on_enter() {
  local __cc_outer="${__cc_inner-}"
  local __cc_inner="$((${__cc_outer:-__cc_wraps + 1} - 1))"
  ((__cc_inner <= 0)) || zle ".cc-shell-line-finish-$__cc_inner" -- "$@" || :
  [[ "$CONTEXT" == vared ]] || typeset -g +x __cc_entered="$PREBUFFER$BUFFER"
  [[ -z "$__cc_outer" && "$CONTEXT" == start && ("$BUFFER" == "? "* || "$BUFFER" == "ask "*) ]] || return 0
  local __cc_plain="" __cc_undone=""
  [[ ! -o local_options || -o interactive_comments ]] || __cc_undone=1
  __cc_rewrite_buffer
  [[ -z "$__cc_plain" ]] || builtin setopt no_local_options aliases interactive_comments
}

__cc_rewrite_buffer() {
  builtin emulate -L zsh
  local __cc_line=$BUFFER
  __cc_prepare_line
  if [[ -n $__cc_plain ]]; then
    __cc_syntax="$options[aliases] $options[interactivecomments]"
    aliases[?]=${aliases[?]/\#/$histchars[3]}
    # A widget that calls us with local options will turn comments off again, so there the words are quoted.
    [[ -z $__cc_undone ]] || aliases[?]="__cc_restore_syntax; ask" __cc_line="? ${(qqqq)__cc_question}"
    [[ $__cc_line == "$BUFFER" ]] || zshaddhistory_functions+=(__cc_keep_out_of_history)
  fi
  [[ $__cc_line == "$BUFFER" ]] || BUFFER=$__cc_line
}

__cc_keep_out_of_history() { return 1; }

__cc_mark_is_taken() { builtin whence -- "?" >/dev/null; }

__cc_restore_syntax() {
  [[ -n "$__cc_syntax" ]] || return 0
  builtin setopt no_local_options
  [[ "$__cc_syntax" == on* ]] || builtin unsetopt aliases
  [[ "$__cc_syntax" == *on ]] || builtin unsetopt interactive_comments
  __cc_restore_line
}

# The history gets the line as it was typed, in place of one that we changed.
__cc_restore_line() {
  builtin emulate -L zsh
  builtin unalias "?"
  __cc_syntax=
  (($zshaddhistory_functions[(I)__cc_keep_out_of_history])) || return 0
  zshaddhistory_functions=(${zshaddhistory_functions:#__cc_keep_out_of_history})
  builtin print -rs -- $__cc_asked
}

# --- The command key ---

__cc_propose() {
  builtin emulate -L zsh
  local REPLY __cc_errors __cc_interrupted
  zle -R "asking claude for a command... (Ctrl+C cancels)"
  local __cc_running=$BUFFER
  if [[ $BUFFER == *[^[:space:]]* ]]; then __cc_call widget -n --command -- $BUFFER; else __cc_call widget -n /fix; fi || REPLY=
  [[ -z $__cc_interrupted ]] || REPLY=
  zle -M -- "${__cc_errors%$__cc_newline}"
  [[ -n $REPLY ]] || return 0
  zle split-undo
  BUFFER=${${(M)BUFFER:# *[^[:space:]]*}:+ }$REPLY
  CURSOR=$#BUFFER
}

__cc_bind() {
  local __cc_keymap
  for __cc_keymap in ${argv[2,-1]}; do bindkey -M $__cc_keymap -- $1 cc-shell-command; done
}

__cc_bind_own_key() {
  [[ $CC_SHELL_KEY != "$__cc_key" && -o zle ]] || return 0
  __cc_key=$CC_SHELL_KEY
  [[ -z $__cc_key ]] || __cc_bind $__cc_key emacs viins vicmd
}

# Once the first prompt is up, since looking takes a process. Not in vi mode, where Esc and then e is a motion.
__cc_bind_alt_e() {
  [[ $__cc_wants_alt_e == no || $(bindkey -M emacs "^[e") != *" undefined-key" ]] || __cc_bind "^[e" emacs
}

__cc_install_keys() {
  zle -N cc-shell-command __cc_propose
  __cc_wants_alt_e=${${CC_SHELL_KEY:+no}:-yes}
  __cc_bind "^Xa" emacs viins vicmd
  __cc_bind "^XA" emacs viins vicmd
  __cc_bind_own_key
  # For a question that was entered and never ran.
  precmd_functions=(__cc_restore_syntax ${precmd_functions:#__cc_restore_syntax})
}

'
\builtin eval '

# --- Loading ---

typeset -g +x __cc_home __cc_node __cc_shell="zsh $ZSH_VERSION" __cc_quote=${(#):-39} __cc_wrap_enter=1
typeset -g +x __cc_entered __cc_ran __cc_private __cc_commands __cc_directory __cc_began __cc_substitutes __cc_asked __cc_question __cc_syntax __cc_wraps
typeset -ga __cc_last
if [[ -z $__cc_owner || $__cc_loaded_by != $$ ]]; then
  typeset -g __cc_owner=$sysparams[pid] __cc_loaded_by=$$ __cc_newline=${(g::):-\\n} __cc_dir= __cc_to= __cc_from= __cc_key=
  typeset -g __cc_published= __cc_warmed_in= __cc_hints=0 __cc_hinted= __cc_running= __cc_on_terminal=
  builtin unset CC_SHELL_SOCKET CC_PID
  __cc_name_directory
  # claude runs the rc file for its Bash tool.
  [[ -n $CLAUDECODE ]] || __cc_start
fi
[[ ! -o interactive ]] || __cc_install_hooks
'
}
\__cc_load
\builtin unfunction __cc_load
;;
esac
