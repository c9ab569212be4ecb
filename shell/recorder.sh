#!/bin/sh
# Runs the recorder for a shell that waits in its rc file, and cleans up however the recorder ends. Stdin and stderr are
# the terminal. Stdout takes the lines that src/recorder/first-shell.ts describes, and whatever Node complains of.
# Usage: recorder.sh MODE SHELL_PID NODE
mode=$1 shell=$2 node=$3 scripts=${0%/*}
exec 3>&1 1>&2 2>&3

refuse() { printf 'plain %s\n' "$1" >&3 && exit; }

[ -x "$node" ] || node=$(command -v node) || refuse "Node was not found where the rc file starts the recorder"
case $node in */shims/node | *volta/bin/node) node=$(/bin/sh "$scripts/find-node.sh" "$node" "$PWD") || exit ;; esac
modes=$(PATH=/usr/bin:/bin:$PATH stty -g) || refuse "stty cannot read the terminal's modes"

unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
trap : HUP INT QUIT TERM
# shellcheck disable=SC3045 # ulimit -Sn is in every sh that Linux and macOS have
"$node" "$scripts/../dist/recorder.js" "$mode" "$shell" $$ "$modes" "$(ulimit -Sn)"
status=$?

PATH=/usr/bin:/bin:$PATH
stty "$modes" 2>/dev/null
[ "$status" -gt 1 ] || exit
rm -rf -- "${XDG_RUNTIME_DIR:-/tmp}/cc-shell-record.$$."* "${TMPDIR:-/tmp}/cc-shell-record.$$."* "/tmp/cc-shell-record.$$."*
# A program may have left the second screen, the mouse or a hidden cursor on.
printf '\033[?1047l\033[?1000l\033[?1002l\033[?1003l\033[?2004l\033[?25h\033[0m\n'
printf 'say the recorder ended with status %s, so this is a new shell without it\n' "$status" >&3
