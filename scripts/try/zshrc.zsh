# The system's zshrc on macOS puts the history in ZDOTDIR.
[[ ${HISTFILE:-} != "$ZDOTDIR"/* ]] || HISTFILE=$CC_TRY_ZDOTDIR/${HISTFILE:t}
ZDOTDIR=$CC_TRY_ZDOTDIR
[[ ! -f $ZDOTDIR/.zshrc ]] || source "$ZDOTDIR/.zshrc"
PATH=$CC_TRY_REPO/bin:$PATH
unset CC_TRY_REPO CC_TRY_ZDOTDIR
eval "$(cc-shell init zsh)"
