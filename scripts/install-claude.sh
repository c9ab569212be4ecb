#!/usr/bin/env bash
# Installs what the real-CLI tests and the benchmark run into .cache/, unless it is there already.
# Usage: install-claude.sh [RELEASE | sdk]...      With no argument, all of them.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/lib/versions.sh
source scripts/lib/versions.sh

install_into() {
  echo "Installing $2 into $1" >&2
  mkdir -p "$1"
  echo '{ "private": true }' >"$1/package.json"
  npm install --loglevel=error --ignore-scripts --no-audit --no-fund --prefix "$1" "$2" >&2
}

# Leaves .cache/claude/RELEASE/claude.
install_release() {
  local directory=$PWD/.cache/claude/$1 packages platform
  [[ -e $directory/claude ]] && return
  install_into "$directory" "@anthropic-ai/claude-code@$1"
  packages=node_modules/@anthropic-ai
  platform=$(node -p 'process.platform + "-" + process.arch')
  if [[ -f $directory/$packages/claude-code-$platform/claude ]]; then
    ln -sf "$packages/claude-code-$platform/claude" "$directory/claude"
  else
    echo "claude $1 has no program for $platform" >&2
    return 1
  fi
}

install_sdk() {
  local stamp=.cache/sdk/installed-$SDK_VERSION
  [[ -e $stamp ]] && return
  install_into "$PWD/.cache/sdk" "@anthropic-ai/claude-agent-sdk@$SDK_VERSION"
  touch "$stamp"
}

(($#)) || set -- "${CLAUDE_RELEASES[@]}" sdk
for name in "$@"; do
  if [[ $name == sdk ]]; then install_sdk; else install_release "$name"; fi
done
