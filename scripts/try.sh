#!/usr/bin/env bash
# Opens your shell, with your rc file and with `ask` loaded from this checkout. Usage: npm run try [-- zsh|bash|fish]
set -euo pipefail
REPO=$(cd "$(dirname "$0")/.." && pwd)
source "$REPO/scripts/lib/project.sh"

shell=${1:-${SHELL:-bash}}
[[ ${shell##*/} =~ ^(zsh|bash|fish)$ ]] || die "ask works in zsh, bash and fish. Choose one: npm run try -- bash"
command -v "$shell" >/dev/null || die "$shell is not installed."
build_project
scratch=$REPO/.cache/try
mkdir -p "$scratch"

if command -v "${CLAUDE_BIN:-claude}" >/dev/null; then
  echo "ask is loaded, on your own claude. Try: ask what is in this directory"
else
  export CLAUDE_BIN=$REPO/test/support/mock-claude CLAUDE_CONFIG_DIR=$scratch/claude
  echo "claude is not installed, so ask is loaded on a mock that only echoes. No model is behind it."
  echo "Try: ask hello, then: ask %history"
fi
echo "Leave with exit."

cd "${INIT_CWD:-.}"
# npm's variables are not the user's, and nvm refuses to load while npm_config_prefix is set.
unset "${!npm_@}" INIT_CWD
export CC_TRY_REPO=$REPO
# shellcheck disable=SC2016 # fish runs it, after the user's own config
[[ ${shell##*/} != fish ]] || exec "$shell" -i -C 'set -p PATH $CC_TRY_REPO/bin; set -e CC_TRY_REPO; cc-shell init fish | source'
if [[ ${shell##*/} == zsh ]]; then
  cp "$REPO/scripts/try/zshenv.zsh" "$scratch/.zshenv"
  cp "$REPO/scripts/try/zshrc.zsh" "$scratch/.zshrc"
  export CC_TRY_ZDOTDIR=${ZDOTDIR:-$HOME} ZDOTDIR=$scratch
  exec "$shell" -i
fi
exec "$shell" --rcfile "$REPO/scripts/try/bashrc.bash" -i
