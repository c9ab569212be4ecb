# The coprocess until its first use, when it becomes the helper. Runs under bash or zsh, whichever loaded cc-shell.
# Usage: waiter.sh DIRECTORY SHELL_PID NODE HELPER_JS
# shellcheck shell=bash
directory=$1 shell=$2 node=$3 helper=$4
scripts=${helper%/*}/../shell has_settings=''

is_ours() { [[ -d $directory && -O $directory && ! -L $directory ]]; }

leave() {
  # A conversation that the client has held goes on for as long as the shell does.
  [[ -e $directory/shell.json && $key != c ]] && kill -0 "$shell" && exit
  is_ours && command -p rm -rf -- "$directory"
  exit 0
}

# The cleaner of macOS takes regular files that are three days old. The shell writes its settings in place, and only
# at a prompt, so a descriptor keeps them for us.
mend() {
  is_ours || return
  if [[ -e $directory/settings ]]; then
    exec 8<"$directory/settings" && has_settings=1
  elif [[ -n $has_settings ]]; then
    (set -C && command -p cat <&8 >"$directory/settings")
    has_settings=''
  fi
  [[ -e $directory/pid ]] || echo $$ >"$directory/pid"
}

# A version manager's stand-in for Node: in a place where they keep those, or a script, which has no NUL.
is_shim() {
  [[ $node == */shims/node || $node == *volta/bin/node || -e ${node%/*}/volta-shim ]] || ! IFS='' read -r -d '' _ <"$node"
}

# Perhaps only the directory of the question has a version of Node.
directory_asked_in() {
  local file field
  [[ -z $ZSH_VERSION ]] || setopt null_glob
  for file in "$directory"/*.request "$directory"/hint* "$directory/settings"; do
    [[ -f $file ]] && while IFS='' read -r -d '' field; do
      [[ $field == cwd=* || $field == PWD=* ]] && printf %s "${field#*=}" && return
    done <"$file"
  done
}

wake() {
  # The signal is repeated until the helper answers, and each would start this again.
  trap - URG
  mend
  exec 8<&-
  is_ours && /bin/sh "$scripts/guard-start.sh" $$ "$shell" "$directory" </dev/null >/dev/null
  # Before bash 5.2 the alarm of an interrupted read would outlast the exec. A read that ends cancels it.
  [[ -n $ZSH_VERSION ]] || read -r -t 1 _ </dev/null
  [[ -x $node ]] || node=$(command -v node) || exit
  # The shell knows the helper by our pid, so it is the real Node that must get it.
  if is_shim; then node=$(/bin/sh "$scripts/find-node.sh" "$node" "$CC_SHELL_LOADED_IN" "$(directory_asked_in)") || exit; fi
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
  mend
done
leave
