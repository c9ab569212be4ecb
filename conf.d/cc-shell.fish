# The entry for fish's plugin managers. Fisher copies only this file, and then the installed package does the work.
set -l home (builtin realpath -- (status filename) | string replace -r '/conf\.d/[^/]*$' '')
if test -f $home/dist/helper.js; and test -f $home/shell/cc-shell.fish
    source $home/shell/cc-shell.fish
else if command -q cc-shell
    command cc-shell init fish | source
else if status is-interactive
    echo "cc-shell: this plugin needs the cc-shell package on PATH; its README says how to install it" >&2
end
