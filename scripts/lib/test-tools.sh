# shellcheck shell=bash
# Installs what the tests need beyond npm's packages. Needs REPO, project.sh, tool-paths.sh and versions.sh.

install_system_tools() {
  local missing
  missing=$(missing_packages)
  [[ -n $missing ]] || return 0
  if [[ $EUID != 0 && -z ${CI:-} ]]; then
    [[ -t 0 ]] || die "The tests need:$missing. Install them, or run this in a terminal."
    read -r -p "The tests need:$missing. Install them now? [y/N] "
    [[ $REPLY == [yY]* ]] || die "No tests were run."
  fi
  # shellcheck disable=SC2086 # one word a package
  install_packages $missing
  find_test_tools
  missing=$(missing_packages)
  [[ -z $missing ]] || die "Still missing, or not on PATH:$missing"
}

missing_packages() {
  local tool
  for tool in zsh fish tmux screen shellcheck jq git less make fzf openssl; do
    command -v "$tool" >/dev/null || printf ' %s' "$tool"
  done
  command -v ps >/dev/null || printf ' procps'
  # For the library that makes Linux's FIFOs behave as a Mac's.
  [[ $OSTYPE == darwin* ]] || command -v cc >/dev/null || printf ' gcc libc6-dev'
  command -v perl >/dev/null || printf ' perl'
  bash -c '((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404))' || printf ' bash'
  [[ -n $TEST_ZSH_AUTOSUGGESTIONS ]] || printf ' zsh-autosuggestions'
  [[ -n $TEST_ZSH_SYNTAX_HIGHLIGHTING ]] || printf ' zsh-syntax-highlighting'
}

install_packages() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [[ $EUID == 0 ]] || as_root=(sudo "${as_root[@]}")
  if [[ $OSTYPE == darwin* ]] && command -v brew >/dev/null; then
    brew install "$@"
  elif command -v apt-get >/dev/null; then
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@"
  else
    die "Neither apt-get nor Homebrew is here. Install these yourself: $*"
  fi
  hash -r
}

install_starship() {
  [[ -n $TEST_STARSHIP ]] || from_conda_forge starship "the tests with starship" starship
  find_test_tools
}

install_zellij() {
  [[ -n $TEST_ZELLIJ ]] || from_conda_forge zellij "the tests in zellij" zellij
  find_test_tools
}

install_other_nodes() {
  local version
  for version in "${OTHER_NODES[@]}"; do
    [[ -x $REPO/.cache/node-$version/bin/node ]] || from_conda_forge "node-$version" "the tests on Node $version" "nodejs=$version"
  done
  find_test_tools
}

install_other_shells() {
  [[ -x $REPO/.cache/new-fish/bin/fish ]] || from_conda_forge new-fish "the tests on $NEWEST_FISH" "$NEWEST_FISH"
  [[ -x $REPO/.cache/old-shells/bin/bash && -x $REPO/.cache/old-shells/bin/zsh ]] ||
    from_conda_forge old-shells "the tests on ${OLDEST_SHELLS[*]}" "${OLDEST_SHELLS[@]}"
}

# from_conda_forge DIRECTORY PURPOSE PACKAGE...
from_conda_forge() {
  if command -v micromamba >/dev/null; then
    echo "Installing ${*:3} into .cache/$1"
    micromamba create --quiet --yes --prefix "$REPO/.cache/$1" --override-channels --channel conda-forge "${@:3}"
  else
    [[ -z ${CI:-} ]] || die "micromamba is missing, and CI must run $2."
    NOT_RUN+="NOT RUN: $2. They need micromamba on PATH."$'\n'
  fi
}
