# `ask` in each position, in zsh or bash; see ../driver.mjs. Usage: shell.sh SHELL_NAME [ARGUMENT_FOR_XARGS_CLAUDE...]
# shellcheck shell=bash
[[ -z ${ZSH_VERSION-} ]] || zmodload zsh/datetime
: "${EPOCHREALTIME:?the benchmark needs zsh, or bash 5 or later}"
exec 3<&0 </dev/null
eval "$(cc-shell init "$1")"
shift
[[ -z ${BENCH_HELPER-} ]] || { cc_close && __cc_home=$BENCH_HELPER; }

echo ready
while IFS=$'\t' read -r position question <&3; do
  exec 4>"$BENCH_ANSWER"
  answer='' began=$EPOCHREALTIME
  case $position in
    plain) ask "$question" ;;
    substitution) answer=$(ask "$question") ;;
    piped) echo "some data" | ask "$question" ;;
    stream) ask --stream "$question" ;;
    file) ask "$question" <"$BENCH_INPUT" ;;
    pipe) cat <"$BENCH_INPUT" | ask -q --once "$question" ;;
    cat) cat <"$BENCH_INPUT" | cat >"$BENCH_INPUT.copy" && rm "$BENCH_INPUT.copy" ;;
    follow-*) for _ in $(seq "${position#*-}"); do cat "$BENCH_INPUT" && sleep 0.5; done | ask --follow "$question" 2>&1 ;;
    each-*) ask --each -j "${position#*-}" "$question" <"$BENCH_INPUT" ;;
    xargs-*) xargs -P "${position#*-}" -n 1 claude -p "$@" -- <"$BENCH_INPUT" ;;
    join) cc-shell ask --join --json /status ;;
    node) node -e 0 ;;
    open) cc_open && echo "$CC_PID" ;;
    *) false ;;
  esac >&4
  code=$? ended=$EPOCHREALTIME
  printf %s "$answer" >&4
  echo "$code $began $ended"
done
cc_close
