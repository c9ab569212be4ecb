#!/bin/sh
# Stands in for ps: it logs each run with its caller, and fails or waits when told to. Usage: ps.sh DIRECTORY ARGUMENT...
PATH=/usr/bin:/bin
directory=$1
shift

echo "begin $PPID" >>"$directory/ps.log"
trap 'echo "end $PPID" >>"$directory/ps.log"' EXIT
while [ -e "$directory/ps-held" ]; do sleep 0.05; done
[ ! -e "$directory/ps-failing" ] && /bin/ps "$@"
