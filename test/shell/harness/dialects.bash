# shellcheck shell=bash disable=SC2034,SC2016
# Lets one case run in every shell. Cases are written for zsh and bash.

# Sets SHELL_ENTRY, the shell's entry in src/shells/table.ts, SHELL_NAME and SHELL_PROGRAM from TEST_SHELL.
name_shell() {
  case ${TEST_SHELL##*/} in
    *zsh*) SHELL_ENTRY=zsh ;;
    *fish*) SHELL_ENTRY=fish ;;
    bash3) SHELL_ENTRY=bash3 ;;
    *) SHELL_ENTRY=bash ;;
  esac
  SHELL_NAME=${SHELL_ENTRY%3} SHELL_PROGRAM=$TEST_SHELL
  [[ $SHELL_ENTRY != bash3 ]] || SHELL_PROGRAM=${TEST_SHELL%3}
}

has_coprocess() { [[ $SHELL_ENTRY == zsh || $SHELL_ENTRY == bash ]]; }

# The real one, and not a later bash that plays it.
is_bash_3_2() { [[ $SHELL_ENTRY == bash3 ]] && "$SHELL_PROGRAM" -c '((BASH_VERSINFO[0] == 3))'; }

# The first line of each script and rc file.
shell_preamble() { [[ $SHELL_ENTRY != bash3 ]] || printf 'source %q\n' "$REPO/test/support/as-bash-3.2.bash"; }

# translate FILE: for fish, rewrites the few forms of sh that shared cases use.
translate() { [[ $SHELL_NAME != fish ]] || perl -pi "$REPO/test/shell/harness/to-fish.pl" "$1"; }

# The same for one line, which it puts in `line`.
translate_line() {
  line=$1
  [[ $SHELL_NAME != fish ]] || line=$(perl -p "$REPO/test/shell/harness/to-fish.pl" <<<"$1")
}

list_history() { if [[ $SHELL_NAME == fish ]]; then echo history; else echo 'fc -ln 1'; fi; }
