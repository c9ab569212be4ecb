# claude's Bash tool sources this, in bash or zsh, before each command. It makes the two changes to the environment
# that a running claude cannot make itself. src/claude/variables.ts sets the variables below.
# shellcheck shell=bash
[ -z "${__cc_path-}" ] || PATH=$__cc_path
while [ -n "${__cc_unset-}" ]; do
  \unset "${__cc_unset%% *}"
  __cc_unset=${__cc_unset#* }
done
\unset __cc_path __cc_unset CLAUDE_ENV_FILE
