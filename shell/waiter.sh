# The coprocess until its first use, when it becomes the helper. Runs under bash or zsh, whichever loaded cc-shell.
# Usage: waiter.sh DIRECTORY SHELL_PID NODE HELPER_JS
# shellcheck shell=bash
directory=$1 shell=$2 node=$3 helper=$4

is_ours() { [[ -d $directory && -O $directory && ! -L $directory ]]; }

leave() {
  # A conversation that the client has held goes on for as long as the shell does.
  [[ -e $directory/shell.json && $key != c ]] && kill -0 "$shell" && exit
  is_ours && command -p rm -rf -- "$directory"
  exit 0
}

wake() {
  # The signal is repeated until the helper answers, and each would start this again.
  trap - URG
  is_ours && /bin/sh "${helper%/*}/../shell/guard-start.sh" $$ "$shell" "$directory" </dev/null >/dev/null
  # Before bash 5.2 the alarm of an interrupted read would outlast the exec. A read that ends cancels it.
  [[ -n $ZSH_VERSION ]] || read -r -t 1 _ </dev/null
  [[ -x $node ]] || node=node
  # These would slow or alter our Node, and are meant for the user's programs.
  [[ -n $NODE_OPTIONS ]] && export __cc_aside_NODE_OPTIONS="$NODE_OPTIONS"
  [[ -n $NODE_EXTRA_CA_CERTS ]] && export __cc_aside_NODE_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
  # Or glibc would keep the large buffers that Node has freed.
  [[ -n $MALLOC_MMAP_THRESHOLD_ ]] && export __cc_aside_MALLOC_MMAP_THRESHOLD_="$MALLOC_MMAP_THRESHOLD_"
  export MALLOC_MMAP_THRESHOLD_=262144
  exec "$node" "$helper" "$directory" "$shell"
}

# Whatever else the shell had open, such as a lock or the end of a pipe, we must not hold for its whole life.
for fd in /dev/fd/*; do
  fd=${fd##*/}
  ((fd > 2 && fd != 255)) && exec {fd}>&-
done

cd / || exit
trap leave TERM
# `cc-shell ask --join` has no way to our stdin, so it leaves a file and signals.
trap '[[ -e $directory/wake ]] && wake' URG
command -p mkdir -m 700 -- "$directory"
is_ours && echo $$ >"$directory/pid"

# Returns 1 at the end of stdin. zsh gives a timeout the same status, so there we ask first.
read_key() {
  key=''
  if [[ -n $ZSH_VERSION ]]; then
    ! zselect -t 100 0 || read -r -k 1 -u 0 key
  else
    read -r -n 1 -t 1 key || (($? > 128))
  fi
}

# A line that starts with + is for the helper, and one with c is "close". A subshell can hold our stdin open after
# the shell is gone.
[[ -z $ZSH_VERSION ]] || zmodload zsh/zselect || wake
while kill -0 "$shell" && read_key && [[ $key != c ]]; do
  [[ $key == + || -e $directory/wake ]] && wake
done
leave
