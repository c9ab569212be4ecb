# shellcheck shell=bash disable=SC2016,SC2034
# Puts what a release wrote, which lies in kept/ beside the test, into the sandbox.

APPROVED_CALL='%tool Bash {"command":"touch $HOME/made"}'

# From here on, a terminal loads the kept snippet, with today's package behind it.
use_kept_snippet() {
  sed "1s|@PACKAGE@|$REPO|; 1s|@NODE@|$TEST_NODE|" "$BATS_TEST_DIRNAME/kept/snippet.$SHELL_NAME" >"$SANDBOX/snippet"
  RC_LOAD='source "$SANDBOX/snippet"'
}

use_kept_home() {
  copy_replacing "$BATS_TEST_DIRNAME/kept/home" "$SANDBOX_HOME" \
    @SANDBOX@ "$SANDBOX" @SANDBOX_AS_NAME@ "$(as_project_name "$SANDBOX")"
}

# How claude names a directory's folder of transcripts.
as_project_name() { echo "${1//[^a-zA-Z0-9]/-}"; }

# copy_replacing FROM TO IN_TEXT BY IN_PATHS BY
copy_replacing() {
  local file copy
  while IFS= read -r file; do
    copy=$2/${file//"$5"/$6}
    mkdir -p "${copy%/*}"
    sed "s|$3|$4|g" "$1/$file" >"$copy"
  done < <(cd "$1" && find . -type f)
}
