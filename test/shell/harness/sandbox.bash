# shellcheck shell=bash disable=SC2034
# test/support/sandbox.mjs is the twin of this file.

open_sandbox() {
  name_shell
  skip_unless_tagged_for_shell
  skip_unless_tagged_for_claude
  untraced make_sandbox
}

skip_unless_tagged_for_shell() {
  local tags=" ${BATS_TEST_TAGS[*]:-} "
  [[ $tags =~ \ (zsh|bash|bash3|fish|all-shells)\  ]] || tags=" zsh bash "
  [[ $tags == *" $SHELL_ENTRY "* || $tags == *" all-shells "* ]] || skip "for another shell"
}

close_sandbox() { untraced remove_sandbox; }

make_sandbox() {
  [[ -p $BATS_RUN_TMPDIR/silence ]] || mkfifo "$BATS_RUN_TMPDIR/silence"
  local shell_path locale=C.UTF-8
  shell_path=$(type -P "$SHELL_PROGRAM") || fail "TEST_SHELL=$TEST_SHELL was not found"
  [[ $shell_path == /* ]] || shell_path=$BATS_CWD/$shell_path
  : "${TEST_NODE:=$(node -p process.execPath)}"
  [[ $OSTYPE != darwin* ]] || locale=en_US.UTF-8

  # Not TMPDIR, which on macOS is too long for a socket path.
  cd -P "$(mktemp -d /tmp/cct.XXXXXX)" || return
  SANDBOX=$PWD
  mkdir -m 700 home run tmp work bin
  ln -s "$shell_path" "bin/$SHELL_NAME"
  ln -s "$TEST_NODE" bin/node
  cd work || return

  SANDBOX_HOME=$SANDBOX/home
  SANDBOX_PATH=$SANDBOX/bin:$REPO/bin:/usr/bin:/bin
  SANDBOX_ENV=(
    "CC_TEST_SANDBOX=$SANDBOX" "HOME=$SANDBOX_HOME" "XDG_RUNTIME_DIR=$SANDBOX/run" "TMPDIR=$SANDBOX/tmp"
    'CC_SHELL_TEST_TIMERS={"typingPause":400}'
    "PATH=$SANDBOX_PATH" "SHELL=$SANDBOX/bin/$SHELL_NAME" "LANG=$locale" TERM=xterm-256color
    "SANDBOX=$SANDBOX" "REPO=$REPO" "SHELL_NAME=$SHELL_NAME"
  )
  provide_claude
}

remove_sandbox() {
  [[ -n ${SANDBOX:-} ]] || return 0
  close_terminal
  end_background_script
  local left waited_ms=0
  # Two seconds of pauses, plus the time that looking takes. A list of processes is dear, so the directory goes first.
  while compgen -G "$SANDBOX/run/cc-shell*/pid" >/dev/null && ((waited_ms < 1000)); do
    pause 20
    waited_ms=$((waited_ms + 20))
  done
  while left=$("$REPO/test/support/leftovers.sh" describe "$SANDBOX") && [[ -n $left ]] && ((waited_ms < 2000)); do
    pause 100
    waited_ms=$((waited_ms + 100))
  done
  [[ -z $left ]] || "$REPO/test/support/leftovers.sh" kill "$SANDBOX"
  stop_fake_api
  cd / && rm -rf "$SANDBOX"
  SANDBOX=
  [[ -z $left ]] || fail "Left behind two seconds after the shells ended:" "$left"
}

# sandbox_export NAME=VALUE...
sandbox_export() { SANDBOX_ENV+=("$@"); }

sandbox_unset() {
  local name index
  for name; do
    for index in "${!SANDBOX_ENV[@]}"; do
      [[ ${SANDBOX_ENV[index]} != "$name"=* ]] || unset 'SANDBOX_ENV[index]'
    done
  done
}

# in_sandbox COMMAND...: with the sandbox's environment, no terminal and none of bats' descriptors, under the deadline.
in_sandbox() {
  perl "$REPO/test/shell/harness/in-session.pl" "$TEST_DEADLINE" "${pid_file:-/dev/null}" \
    env -i "${SANDBOX_ENV[@]}" "$@" 3>&- 4>&-
}

sandbox_pids() { "$REPO/test/support/leftovers.sh" processes "$SANDBOX"; }

# need_tool VARIABLE: one of scripts/lib/tool-paths.sh, which the sandbox then gets too.
need_tool() {
  [[ -n ${!1} ]] || skip "$1 is not installed"
  sandbox_export "$1=${!1}"
}
