# shellcheck shell=bash
# For bats. set-up.sh describes the conditions, which are files in $MAC.

# Makes this case's sandbox play a Mac, in whichever shell. Call it before anything is started there.
simulate_mac() {
  local temporary code=0
  temporary=$("$REPO/test/support/mac/set-up.sh" "$SANDBOX") || code=$?
  ((code != 3)) || skip "cc is not installed"
  ((code == 0)) || fail "the simulation of a Mac could not be set up"
  MAC=$SANDBOX/mac
  sandbox_unset XDG_RUNTIME_DIR TMPDIR
  sandbox_export "TMPDIR=$temporary" "MAC=$MAC"
  ulimit -n 256
}
