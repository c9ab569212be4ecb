#!/bin/sh
# Makes the Node of a test sandbox behave as on a Mac, and prints a TMPDIR as long as a Mac's. On a real Mac it only
# puts ps under the test's control. Exits with 3 where it needs a C compiler and has none. Usage: set-up.sh SANDBOX
#
# SANDBOX/mac/ps.log has a line for the beginning and the end of each ps. A file beside it switches on a condition:
#   ps-forbidden       ps cannot be started (EPERM)
#   ps-failing         ps prints nothing, and exits with 1
#   ps-held            ps waits until the file is gone
#   signals-forbidden  a signal from Node to a live process fails with EPERM
set -eu
sandbox=$1
here=$(cd "${0%/*}" && pwd)
library=

if [ "$(uname)" != Darwin ]; then
  cache=$here/../../../node_modules/.cache
  library=$cache/mac-fifos-$(cksum <"$here/fifos.c" | cut -d ' ' -f 1).so
  if [ ! -e "$library" ]; then
    command -v cc >/dev/null || exit 3
    mkdir -p "$cache"
    # Under a name of its own, since other tests may be starting.
    cc -shared -fPIC -O1 -o "$library.$$" "$here/fifos.c" -ldl
    mv "$library.$$" "$library"
  fi
fi

# The mock bundles itself at its first start, and on a pretended Mac esbuild would look for the wrong program.
"$sandbox/bin/node" "$here/../mock-claude" --version >/dev/null

mkdir "$sandbox/mac"
: >"$sandbox/mac/ps.log"
# The link to the real Node makes way for a wrapper, since a helper starts without the user's NODE_OPTIONS.
mv "$sandbox/bin/node" "$sandbox/mac/node"
cat >"$sandbox/bin/node" <<WRAPPER
#!/bin/sh
ulimit -n 256
TEST_MAC='$sandbox/mac' LD_PRELOAD='$library' exec '$sandbox/mac/node' --require '$here/preload.cjs' "\$@"
WRAPPER
chmod +x "$sandbox/bin/node"

# A link, so that the check for leftovers still sees what is put there.
long=$sandbox/mac/zyxvpxvq6csfxvn_n000000000
mkdir "$long"
ln -s "$sandbox/tmp" "$long/T"
echo "$long/T/"
