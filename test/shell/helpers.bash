# shellcheck shell=bash
# `load helpers` gives every test of a file a sandbox of its own. test/README.md describes the functions.
bats_require_minimum_version 1.8.0

REPO=$(cd -P "${BASH_SOURCE[0]%/*}/../.." && pwd)
: "${TEST_SHELL:=bash}" "${TEST_CLAUDE:=mock}" "${TEST_DEADLINE:=30}"

source "$REPO/scripts/lib/tool-paths.sh"
source "$REPO/test/shell/harness/assertions.bash"
source "$REPO/test/shell/harness/dialects.bash"
source "$REPO/test/shell/harness/sandbox.bash"
source "$REPO/test/shell/harness/scripts.bash"
source "$REPO/test/shell/harness/terminal.bash"
source "$REPO/test/shell/harness/claude.bash"

setup() { open_sandbox; }
teardown() { close_sandbox; }
