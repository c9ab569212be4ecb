# shellcheck shell=bash disable=SC2034
# Makes a newer bash pass for the 3.2 of macOS, as far as it can. test/shells/old-bash.test.ts looks for the syntax that
# this cannot take away.
if [[ $BASH_VERSION != 3.* ]]; then
  BASH_VERSION='3.2.57(1)-release' BASH_COMPAT=3.2
  # In bash 4.4, BASHPID is read-only, and stays.
  unset BASHPID EPOCHREALTIME EPOCHSECONDS SRANDOM 2>/dev/null || :
  enable -n mapfile readarray compopt
fi
