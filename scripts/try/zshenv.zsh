# Reads the user's .zshenv, which may move ZDOTDIR, then has zsh go on to our .zshrc.
ZDOTDIR=$CC_TRY_ZDOTDIR
[[ ! -f $ZDOTDIR/.zshenv ]] || source "$ZDOTDIR/.zshenv"
CC_TRY_ZDOTDIR=${ZDOTDIR:-$HOME}
ZDOTDIR=$CC_TRY_REPO/.cache/try
