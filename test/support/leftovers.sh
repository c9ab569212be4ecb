#!/bin/sh
# What is still there of a test sandbox. Usage: leftovers.sh processes|describe|kill SANDBOX
set -u
sandbox=$2

# A process belongs to the sandbox when it was started with the sandbox's mark in its environment.
processes() {
  if [ -r /proc/self/environ ]; then
    # What ps reads on Linux, at a fraction of its cost.
    grep -lszxF "CC_TEST_SANDBOX=$sandbox" /proc/[0-9]*/environ | cut -d / -f 3
  else
    ps axeww -o pid= -o command= |
      awk -v root="$sandbox" 'index($0 " ", " CC_TEST_SANDBOX=" root " ") { print $1 }'
  fi
}

# All but claude's and fish's own files, and the per-user directory that shells share, once it is empty.
runtime_files() {
  find "$sandbox/run" "$sandbox/tmp" -mindepth 1 \
    \( -name cc-socks -o -name 'claude-[0-9]*' -o -name 'claude-*-cwd' -o -name 'claude-settings-*' -o -name node-compile-cache \
    -o -name 'fish_universal_variables*' -o -name 'fish.*' \) -prune -o \
    -type d \( -name cc-shell -o -name "cc-shell-$(id -u)" \) -o -print 2>/dev/null
}

case $1 in
  processes) processes ;;
  describe)
    for pid in $(processes); do ps -ww -o pid= -o command= -p "$pid"; done
    runtime_files
    ;;
  kill) for pid in $(processes); do kill -KILL "$pid" 2>/dev/null; done ;;
esac
exit 0
