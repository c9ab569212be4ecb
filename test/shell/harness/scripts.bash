# shellcheck shell=bash disable=SC2034,SC2016
# Each function that takes CODE reads it from stdin when it has no argument. Further arguments become $1, $2...

# run_script [CODE [ARG...]]: runs CODE in the shell under test, with ask loaded. Sets status, output, lines, stderr.
run_script() {
  untraced start_script "$@"
  untraced finish_script
}

# The same without loading ask.
run_bare_script() { script_is_bare=1 run_script "$@"; }

# Starts CODE in the background, as the leader of a process group. One at a time.
start_script() {
  [[ -z ${script_runner:-} ]] || fail "a script is running already"
  local script=$SANDBOX/script-$((++script_count)) pid_file flag=--norc
  pid_file=$script.pid SCRIPT_STDOUT=$script.out SCRIPT_STDERR=$script.err
  case $SHELL_NAME in zsh) flag=-f ;; fish) flag=--no-config ;; esac
  {
    shell_preamble
    [[ -n ${script_is_bare:-} ]] || printf 'eval "$(cc-shell init %s)"\n' "$SHELL_NAME"
    if (($#)); then printf '%s\n' "$1"; else cat; fi
  } >"$script"
  translate "$script"
  : >"$SCRIPT_STDOUT" 2>"$SCRIPT_STDERR"
  in_sandbox "$SANDBOX/bin/$SHELL_NAME" "$flag" "$script" "${@:2}" \
    <"${SCRIPT_STDIN:-/dev/null}" >>"$SCRIPT_STDOUT" 2>>"$SCRIPT_STDERR" &
  script_runner=$!
}

finish_script() {
  status=0
  wait "$script_runner" || status=$?
  script_runner=
  output=$(<"$SCRIPT_STDOUT") stderr=$(<"$SCRIPT_STDERR") lines=()
  [[ -z $output ]] || mapfile -t lines <<<"$output"
  ((status != 199)) || fail "The script did not end within $TEST_DEADLINE s." "$(last_run)"
}

script_pid() {
  wait_until test -s "$SANDBOX/script-$script_count.pid"
  cat "$SANDBOX/script-$script_count.pid"
}

# What Ctrl+C does: SIGINT to the whole process group.
interrupt_script() { kill -INT -- "-$(script_pid)"; }

wait_for_stdout() { wait_until grep -Eq -- "$1" "$SCRIPT_STDOUT"; }
wait_for_stderr() { wait_until grep -Eq -- "$1" "$SCRIPT_STDERR"; }

end_background_script() {
  [[ -n ${script_runner:-} ]] || return 0
  local pid
  pid=$(script_pid)
  if sandbox_pids | grep -qx "$pid"; then kill -KILL "$pid"; fi
  finish_script
  last_run
}
