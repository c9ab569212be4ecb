#!/bin/sh
# Cleans up after a cc-shell process that was killed: a claude left alone would go on running tools.
# Usage: guard.sh PID. Its stdin is a pipe from that process, so EOF means that it is gone.
PATH=$PATH:/usr/bin:/bin
guarded=$1 groups='' directory=''
# From here on the arguments are the locks that claude holds while it refreshes a login.
set --

while IFS= read -r line; do
  case $line in
    groups\ *) groups=${line#groups } ;;
    lock\ *) set -- "$@" "${line#lock }" ;;
    directory\ *) line=${line#directory } && shell=${line%% *} directory=${line#* } ;;
  esac
done

signal_groups() {
  found=1
  for group in $groups; do kill -s "$1" -- "-$group" && found=0; done
  return $found
}

# A claude that ends during a refresh logs the user out. A lock that is a minute old was left by one that died.
is_refreshing() {
  for lock; do
    [ -d "$lock" ] && [ -n "$(find "$lock" -prune -mmin -1)" ] && return
  done
  return 1
}

tenths_waited=0
wait_for_refresh() {
  while [ "$tenths_waited" -lt 600 ] && signal_groups 0 && is_refreshing "$@"; do
    sleep 0.1
    tenths_waited=$((tenths_waited + 1))
  done
}

wait_for_refresh "$@"
if signal_groups TERM; then
  for _ in 1 2 3 4 5 6 7 8 9 10; do signal_groups 0 && sleep 0.1; done
  wait_for_refresh "$@"
  signal_groups KILL
fi

# The directory tells the next helper which conversation this was. Whoever takes it over writes its own pid there.
# A cleaner of temporary files may have taken that file, and left the sockets and FIFOs.
is_still_ours() {
  # shellcheck disable=SC3067 # -O is in every sh that Linux and macOS have
  [ -d "$directory" ] && [ -O "$directory" ] && [ ! -L "$directory" ] || return
  ! read -r owner <"$directory/pid" || [ "$owner" = "$guarded" ]
}
while is_still_ours; do
  if kill -s 0 "$shell"; then sleep 0.5; else exec rm -rf "$directory"; fi
done
