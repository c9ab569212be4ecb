# The entry for bash's plugin managers. A clone has no build, and then the installed package does the work.
# shellcheck shell=bash source=/dev/null
if [ -f "${BASH_SOURCE[0]%cc-shell.plugin.sh}dist/helper.js" ]; then
  \builtin source "${BASH_SOURCE[0]%cc-shell.plugin.sh}shell/cc-shell.bash"
elif \builtin type -P cc-shell >/dev/null; then
  \builtin eval "$(\command cc-shell init bash)"
else
  \builtin echo "cc-shell: this plugin is not built yet; run npm install in ${BASH_SOURCE[0]%/*}" >&2
fi
