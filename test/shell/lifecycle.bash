# shellcheck shell=bash disable=SC2016,SC2154
# For the tests of a conversation's life. Loaded after helpers, it gives their scripts a few small commands.

setup() {
  open_sandbox
  untraced add_script_tools
}

add_script_tools() {
  script_tool await 'until [ -e "$SANDBOX/$1" ]; do sleep 0.03; done'
  script_tool await-exit 'while ps -o stat= -p "${1:?}" | grep -qv Z; do sleep 0.03; done'
  script_tool state-of 'if ps -o stat= -p "${1:?}" | grep -qv Z; then echo running; else echo gone; fi'
  script_tool field 'sed -E "s/.*\"$1\":\"?([^\",]*).*/\\1/"'
  # Stands for a slow tool or an MCP server, and writes its pid to $SANDBOX/NAME.pid. It must not poll: an sh that
  # gets Ctrl+Z while it starts a program may never stop.
  script_tool linger 'echo $$ >"$SANDBOX/$1.new"; mv "$SANDBOX/$1.new" "$SANDBOX/$1.pid"; exec sleep 600'
}

script_tool() {
  printf '#!/bin/sh\n%s\n' "$2" >"$SANDBOX/bin/$1"
  chmod +x "$SANDBOX/bin/$1"
}

pid_of() { wait_until test -e "$SANDBOX/$1.pid" && cat "$SANDBOX/$1.pid"; }

# bash_tool COMMAND: the directive that calls the Bash tool.
bash_tool() { printf '%%tool Bash {"command":"%s"}' "$1"; }

# requests_with TEXT: how many API requests held TEXT.
requests_with() { grep -cF -- "$1" "$API_REQUEST_LOG" || true; }

# count_in TEXT PATTERN: how many of its lines match.
count_in() { grep -cE -- "$2" <<<"$1" || true; }
