case ${__cc_from_package-} in "") __cc_home="${${(%):-%x}:A:h:h}" __cc_node="" __cc_cmd=ask __cc_binds_keys=1 ;; esac
# cc-shell for zsh, made by `cc-shell init zsh`. The body is quoted so that it is parsed with aliases off.
# It comes in parts, since the time that eval takes grows faster than its text.
case ${ZSH_VERSION-} in
"" | [0-4].* | 5.[0-7] | 5.[0-7][!0-9]*) \printf '%s\n' "cc-shell: this needs zsh 5.8 or later${ZSH_VERSION:+, not $ZSH_VERSION}" >&2 ;;
*)
function __cc_load {
\builtin emulate -LR zsh -o no_aliases
\builtin unfunction __cc_load
\builtin eval '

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
  __cc_source cc-shell.zsh
}

'
\__cc_renew && \return
\builtin eval '

[[ ${CC_SHELL_RECORD:-off}${CC_SHELL_RECORDER-} == off ]] || __cc_source recorder.zsh || :
zmodload -F zsh/system b:sysopen b:sysread b:syswrite p:sysparams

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
    __cc_say "cc-shell is no longer in $__cc_home; generate this again with: cc-shell init zsh"
    return 1
  fi
  # A version manager may have removed the Node that we were generated with.
  if [[ ! -x $__cc_node ]] && ! __cc_node=$(whence -p node); then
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
    local __cc_forked=1 __cc_woken=0
    # Here fg wakes the writer of the pipe but not its children, so we wake them all. Every second signal is our own.
    builtin trap "((__cc_woken++ % 2)) || builtin kill -CONT 0" CONT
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
    sysopen -rw -o cloexec -u __cc_both $__cc_channel.down || return 1
    sysopen -r -o cloexec -u __cc_down $__cc_channel.down || return 1
    sysopen -rw -o cloexec -u __cc_up $__cc_channel.up || return 1
    __cc_route=dead
    builtin print -u $__cc_to "+ask $__cc_number" 2>/dev/null || return 1
    until sysread -s 2 -t 0.05 -i $__cc_down __cc_byte; do
      if ! __cc_ring; then
        # It may have acknowledged and died since the read.
        sysread -s 2 -t 0 -i $__cc_down __cc_byte && break
        return 1
      fi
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
        if ((__cc_size >= 131072)); then
          __cc_read_long $((__cc_size - $#__cc_buffer)) || break
          continue
        fi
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
        d*) { __cc_print_secrets; __cc_print_meaning $__cc_text; __cc_describe_prompt } 2>/dev/null </dev/null >|$__cc_channel.prompt; __cc_ring "here $__cc_number" ;;
        t*) __cc_lend_terminal $__cc_text ;;
        r*) __cc_set_reply $__cc_text ;;
        c*) __cc_discard_typed; builtin print -rz -- $__cc_text ;;
        h*) __cc_handed=new ;;
        a*) __cc_pending=1 ;;
        f*) __cc_route=client ;;
        j*) __cc_job=$__cc_text ;;
        s*) return $__cc_text ;;
      esac
    done
    [[ -z $__cc_interrupted ]] && __cc_helper_died
  } always {
    [[ -z $__cc_drawn ]] || builtin print -nu2 "\r\e[K\e[J"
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

# In place of a substitution the client is no job of any zsh, which Ctrl+Z would suspend or wedge.
__cc_lend_terminal() {
  __cc_check_install || return
  __cc_more=$(builtin exec "$__cc_node" $__cc_home/dist/client.cjs prompt $__cc_dir $1 </dev/null)
}

# Prints the variables that may be secret, for the helper to mask. To read a special one could load a module.
__cc_print_secrets() {
  local __cc_name
  for __cc_name in ${(k)parameters[(R)(scalar|array|association)*]}; do
    [[ ${(L)__cc_name} == *(pass|secret|token|cred|key|pw|auth|_pat)* && $parameters[$__cc_name] != *special* ]] || continue
    builtin printf "secret=$__cc_name=%s\0" ${(P)__cc_name}
  done
}

# Usage: __cc_print_meaning [NAME]      Says what the name is here, for claude.
__cc_print_meaning() {
  (($#)) || return 0
  builtin print -n meaning=
  builtin whence -- $1 >/dev/null && builtin whence -av -- $1
  builtin functions -- $1
  builtin printf "\0"
}

# An Enter that was pressed during the wait would run a command that the user has not seen.
__cc_discard_typed() {
  while builtin read -s -t 0 -k 1 __cc_more 2>/dev/null; do :; done
}

# In a subshell, since a prompt may set variables.
__cc_describe_prompt() {
  (builtin setopt multibyte && options[promptsubst]=${__cc_substitutes:-off} && builtin print -rn -- "${(%%)PS1}")
}

# With stderr closed, the complaint of print about that would end a script.
__cc_say() {
  builtin syswrite -o 2 -- "$__cc_cmd: $1$__cc_newline"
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
  builtin eval "function $__cc_cmd { case \"\${__cc_home-}\" in ?*) \\__cc_ask \"\$@\" ;; *) \\command cc-shell ask \"\$@\" ;; esac; }"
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
  __cc_now=${(%):-"%D{%s}"}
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

'
\builtin eval '

# --- Hooks ---

__cc_before_command() {
  builtin emulate -L zsh
  __cc_running="$1" __cc_ran="" __cc_on_terminal="" __cc_directory="$PWD" __cc_began="${(%):-%D{%s.%3.\}}"
  [[ ! -t 1 ]] || __cc_on_terminal+=1
  [[ ! -t 2 ]] || __cc_on_terminal+=2
  [[ -z $__cc_recorder_key ]] || __cc_tell_recorder start "$1[1]"
}

__cc_before_prompt() {
  local __cc_code="$?" __cc_option=off
  [[ ! -o prompt_subst ]] || __cc_option=on
  builtin emulate -L zsh
  __cc_substitutes=$__cc_option
  builtin trap "" PIPE
  # A line with a syntax error was entered, and never ran.
  if [[ -z $__cc_running && $__cc_code == 1 && $__cc_entered == *[^[:space:]]* ]]; then
    __cc_running=$__cc_entered __cc_began= __cc_directory=$PWD
  fi
  [[ -z $__cc_running ]] || __cc_note_line $__cc_code $__cc_running "" began=$__cc_began "ended=${(%):-%D{%s.%3.\}}"
  [[ -z $__cc_recorder_key ]] || __cc_tell_recorder prompt $PWD
  [[ -z $__cc_binds_keys ]] || __cc_tend_keys
  # When a function at the end of a pipeline is interrupted, zsh loses its copy of a descriptor that was redirected.
  [[ $__cc_on_terminal != *1*piped || -t 1 ]] || builtin exec 1<>$TTY
  [[ $__cc_on_terminal != *2*piped || -t 2 ]] || builtin exec 2<>$TTY
  __cc_running= __cc_hinted= __cc_on_terminal= __cc_asked= __cc_entered=" " __cc_ran=
  __cc_publish_settings alive
  [[ -z $__cc_handed ]] || __cc_follow_handed
  if [[ -s $__cc_dir/unsent ]]; then
    local __cc_offered=
    __cc_take_unsent $__cc_binds_keys
    [[ -z $__cc_offered ]] || builtin print -rz -- $__cc_offered
  fi
  __cc_read_status
  __cc_follow_directory
  # compinit may have run after us.
  (($+functions[compdef] && $+_comps)) || return 0
  (($+_comps[cc-shell] && $+_comps[$__cc_cmd])) || compdef __cc_complete $__cc_cmd cc-shell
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
  add-zle-hook-widget line-pre-redraw __cc_on_keystroke || :
  # Keys that were typed ahead are read before we are called.
  zle __cc_on_keystroke
  [[ -z $__cc_binds_keys ]] || __cc_bind_alt_e
}

# A line from the history has taken the place of the handed command just as much as an empty one has.
__cc_note_clearing() {
  [[ "$__cc_shortest" == 0 ]] || __cc_shortest=1
  [[ -n "$PREBUFFER$BUFFER" && "$HISTNO" == "$HISTCMD" ]] || __cc_shortest=0
}

# Hints once that a question is being typed, and under auto again as its options say more of what it needs.
__cc_on_keystroke() {
  [[ -z "${__cc_handed-}" ]] || __cc_note_clearing
  # The patterns below take zsh far longer than linear time, so they get only the start of a long line.
  local __cc_begin="${BUFFER:0:500}"
  [[ "$__cc_begin" == *"$__cc_cmd "* || "$__cc_begin" == "? "* ]] || return 0
  [[ "${CC_SHELL_PREWARM-}" != off ]] || return 0
  builtin emulate -LR zsh -o extended_glob
  local __cc_options
  # Split into words, so that a pipe between quotes does not count.
  if [[ ${CC_SHELL_PREWARM:-auto} == auto && ($__cc_begin == "$__cc_cmd "* || " ${(j: :)${(@)${(z)__cc_begin}//[[:space:]]/_}} " == *" | $__cc_cmd "*) ]]; then
    __cc_options=${${__cc_begin#(|*\|[ ]#)$__cc_cmd }[1,200]}
    __cc_options=${(M)__cc_options##(-[^ ]##[ ]##([^- ][^ ]#[ ]##|))#}
  elif [[ $__cc_begin != "$__cc_cmd "* ]]; then
    [[ $__cc_begin == "? "* && -n $__cc_binds_keys && -z $__cc_hinted ]] || return 0
    __cc_mark_is_taken && return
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
    __cc_read_status
  elif [[ $? != 4 ]]; then
    zle -F "$1"
  fi
  return 0
}

__cc_install_hooks() {
  typeset -gx CC_STATUS=
  [[ -n $__cc_keeps_name ]] || alias $__cc_cmd="noglob $__cc_cmd"
  typeset -ga preexec_functions precmd_functions
  preexec_functions=(${preexec_functions:#__cc_before_command} __cc_before_command)
  precmd_functions=(${precmd_functions:#__cc_before_prompt} __cc_before_prompt)
  if [[ ! -o zle ]] || ! zmodload zsh/zle; then __cc_binds_keys=; return; fi
  # /dev/null is always ready, so this runs as soon as the first prompt waits for a key.
  local __cc_ready
  sysopen -r -o cloexec -u __cc_ready /dev/null && zle -F $__cc_ready __cc_watch_typing
  [[ -z $__cc_binds_keys ]] || __cc_source keys.zsh 2>/dev/null || __cc_binds_keys=
}

# --- Loading ---

typeset -g +x __cc_home __cc_node __cc_cmd __cc_binds_keys __cc_shell="zsh $ZSH_VERSION"
typeset -g +x __cc_entered __cc_ran __cc_private __cc_private_at __cc_commands __cc_directory __cc_began __cc_substitutes __cc_asked __cc_handed __cc_shortest
typeset -ga __cc_lines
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
;;
esac
