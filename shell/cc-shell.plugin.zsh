# The entry for zsh plugin managers. A clone has no build, and then the installed package does the work.
if [[ -f "${${(%):-%x}:A:h:h}/dist/helper.js" ]]; then
  \builtin source "${${(%):-%x}:A:h}/cc-shell.zsh"
elif \builtin whence -p cc-shell >/dev/null; then
  \builtin eval "$(\command cc-shell init zsh)"
else
  \builtin print -ru2 -- "cc-shell: this plugin is not built yet; run npm install in ${${(%):-%x}:A:h:h}"
fi
