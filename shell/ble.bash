# shellcheck shell=bash disable=SC2034,SC2154
__cc_options=$-:; \builtin set +ak; case ${BASH_VERSION-} in ?*) __cc_options=${__cc_options}bash; ! \builtin shopt -q expand_aliases || __cc_options=$__cc_options:aliases; ! \builtin shopt -q interactive_comments || __cc_options=$__cc_options:comments; \builtin shopt -u expand_aliases; \builtin shopt -s interactive_comments ;; esac
# Plain words for ble.sh, which takes the place of readline. Its Enter knows when a command goes on, so that key stays
# its own, and we come in where it judges a line and where it accepts one.

__cc_rewrite_for_ble() {
  local __cc_line=$_ble_edit_str __cc_must_quote=1 __cc_asked
  __cc_prepare_line
  [[ $__cc_line == "$_ble_edit_str" ]] || __cc_put_on_line_in_ble "$__cc_line"
}

__cc_put_on_line_in_ble() {
  ble-edit/content/reset-and-check-dirty "$1"
  _ble_edit_ind=${#1}
}

# This takes the place of the function for readline.
__cc_fill_next_line() {
  __cc_put_on_line_in_ble "$__cc_unfilled"
  __cc_unfilled=""
}

# ble.sh has taken the terminal back by the time of the prompt hooks, and Ctrl+C would then be a key like any other.
__cc_follow_handed_in_ble() {
  local __cc_state=$_ble_term_state
  [[ $__cc_state != internal ]] || ble/term/leave
  ble/util/buffer.flush
  __cc_follow_handed
  [[ $__cc_state != internal ]] || ble/term/enter
}

__cc_enter_in_ble() {
  __cc_rewrite_for_ble
  __cc_entered=("$_ble_edit_str" "${EPOCHREALTIME-}")
  # bash does not count the commands that ble.sh runs, and a new count is how the prompt hook knows that one ran.
  [[ $_ble_edit_str != *[![:space:]]* ]] || __cc_count=$((__cc_count - 1))
}

# Its space key would expand a `!` in a question.
__cc_on_space_in_ble() {
  if [[ $_ble_edit_str == "? "* ]]; then ble/widget/self-insert; else ble/function#advice/do; fi
}

for __cc_word in ${__cc_taken_keys[@]+"${__cc_taken_keys[@]}"}; do
  builtin bind -m "${__cc_word% *}" "${__cc_word#* }: accept-line"
done
__cc_taken_keys=() __cc_watching="" __cc_fills=1 __cc_follower=__cc_follow_handed_in_ble
ble/function#advice before ble-edit/is-single-complete-line __cc_rewrite_for_ble
ble/function#advice before ble/widget/default/accept-line __cc_enter_in_ble
ble/function#advice around ble/widget/magic-space __cc_on_space_in_ble
case $__cc_options in *:aliases*) \builtin shopt -s expand_aliases ;; esac
case $__cc_options in *: | *:comments*) ;; *) \builtin shopt -u interactive_comments ;; esac
case ${__cc_options%%:*} in *a*) \builtin set -a ;; esac
case ${__cc_options%%:*} in *k*) \builtin set -k ;; esac
\builtin unset __cc_options
