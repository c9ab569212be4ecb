# shellcheck shell=bash disable=SC1090
[[ ! -f ~/.bashrc ]] || source ~/.bashrc
PATH=$CC_TRY_REPO/bin:$PATH
unset CC_TRY_REPO
eval "$(cc-shell init bash)"
