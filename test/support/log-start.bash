# shellcheck shell=bash
# Sourced by a sandbox's `claude` with: LOG COMMAND... Appends pid, directory and arguments to LOG, then becomes COMMAND.
log=$1
shift
first_argument=2
[[ $1 == */claude ]] || first_argument=3 # after node and the script
line=$$$'\t'$PWD
for argument in "${@:first_argument}"; do line+=$'\t'${argument//[$'\t\n']/ }; done
# Asking for the version starts no conversation.
[[ ${*:first_argument} == --version ]] || printf '%s\n' "$line" >>"$log"
exec "$@"
