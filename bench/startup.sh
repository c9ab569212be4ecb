# The rc file of the interactive shells that the benchmark opens. Reports the times at its start and at the first prompt.
# shellcheck shell=bash disable=SC1090,SC2016
PS1='ready> '
if [[ -n ${ZSH_VERSION-} ]]; then zmodload zsh/datetime zsh/zle && bindkey -e; fi

report_once() {
  [[ -z $began ]] || echo "[report $began $EPOCHREALTIME ${CC_PID:-none}]"
  began=''
}

# Pids are handed out in order, so the gap between two marks bounds the processes started in between.
mark() { /bin/sh -c 'echo "[report $$]"'; }

began=$EPOCHREALTIME
case $BENCH_LOAD in
  node) node -e 0 ;;
  eval) eval "$(cc-shell init "$BENCH_SHELL")" ;;
  # What loading cannot do without, and none of our code is run: bench/README.md explains the steps.
  floor)
    snippet=$(cc-shell init "$BENCH_SHELL")
    source "$BENCH_SNIPPET.functions"
    { eval 'coproc :'; } 2>/dev/null
    if [[ -n ${ZSH_VERSION-} ]]; then eval 'read -rp snippet; coproc :; read -rp snippet'; else snippet=$(bind -m emacs-meta -p); fi
    ;;
  source) source "$BENCH_SNIPPET" ;;
  open) eval "$(cc-shell init "$BENCH_SHELL")" && cc_open ;;
esac
if [[ -n ${ZSH_VERSION-} ]]; then precmd_functions+=(report_once); else PROMPT_COMMAND+=$'\nreport_once'; fi
