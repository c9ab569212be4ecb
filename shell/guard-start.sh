#!/bin/sh
# Node may fail to start, or get a signal before it can ignore any. So until the helper has a guard, this is one.
# It is a script of its own because a background job of zsh would no longer ignore SIGHUP.
# Usage: guard-start.sh HELPER_PID SHELL_PID DIRECTORY
PATH=$PATH:/usr/bin:/bin
helper=$1 shell=$2 directory=$3
both_live() { kill -s 0 "$helper" && kill -s 0 "$shell"; }
trap '' TERM

# One that a killed helper left would pass for the new helper's.
[ ! -S "$directory/socket" ] || rm -f "$directory/socket"
{
  printf 'directory %s %s\n' "$shell" "$directory"
  while both_live && [ -d "$directory" ] && [ ! -S "$directory/socket" ]; do sleep 0.02; done
  # A helper that has left the terminal gets no hangup, and nor does a shim that it was waiting for.
  if both_live; then echo "directory 0 "; else kill -s TERM -- "-$helper"; fi
} | /bin/sh "${0%/*}/guard.sh" "$helper" &
