# shellcheck shell=bash disable=SC2016,SC2119,SC2120
# An interactive shell in a tmux server of the sandbox's own. Its prompt is "[STATUS]> ".

# start_terminal [COLUMNS ROWS]. RC_BEFORE and RC_AFTER are rc file lines around the one that loads ask, RC_LOAD.
start_terminal() {
  local command load="eval \"\$(cc-shell init $SHELL_NAME)\"" prompt rc=$SANDBOX_HOME/.${SHELL_NAME}rc
  case $SHELL_NAME in
    zsh) command=(zsh -d) prompt="PS1='[%?]> '; bindkey -e" ;;
    bash) command=(bash --noprofile) prompt="PS1='[\$?]> '" ;;
    fish)
      command=(fish) rc=$SANDBOX_HOME/.config/fish/config.fish
      prompt='function fish_prompt; echo -n "[$status]> "; end; function fish_mode_prompt; end; set fish_greeting; set fish_autosuggestion_enabled 0'
      # Without the second, fish starts a job to read the manual pages.
      mkdir -p "${rc%/*}" "$SANDBOX_HOME"/{.local/share,.cache}/fish/generated_completions
      ;;
  esac
  { shell_preamble && printf '%s\n' "$prompt" "${RC_BEFORE:-}" "${RC_LOAD-$load}" "${RC_AFTER:-}"; } >"$rc"
  translate "$rc"
  untraced open_terminal "${1:-100}" "${2:-30}" "$SANDBOX/bin/${command[0]}" "${command[@]:1}"
  wait_for_last_line "${PROMPT_PATTERN:-^\[[0-9]+\]>\$}"
  [[ $SHELL_ENTRY != @(zsh|bash) || -z ${RC_LOAD-$load} ]] || untraced let_coprocess_start "$rc"
}

# The coprocess makes the runtime directory while the shell goes on, and only a test can type faster than that. Some
# rc files leave it no place or time to do so, which is for their cases to judge.
let_coprocess_start() {
  local file tries
  for ((tries = 0; tries < 300; tries++)); do
    for file in "$SANDBOX"/{run,tmp}/cc-shell.*/pid; do [[ ! $file -nt $1 ]] || return 0; done
    pause 10
  done
}

# open_terminal COLUMNS ROWS COMMAND...      Only with READABLE set does the command know that it runs in tmux.
open_terminal() {
  local hidden=(-u TMUX -u TMUX_PANE)
  [[ -z ${READABLE:-} ]] || { hidden=() && ln -sf "$TEST_TMUX" "$SANDBOX/bin/tmux"; }
  close_terminal
  # A new name each time: a server that was told to exit may still be listening on the last one.
  terminal_socket=$SANDBOX/tmux-$((++terminal_count))
  printf 'set -g %s\n' 'status off' 'escape-time 0' 'history-limit 10000' 'remain-on-exit on' \
    'default-terminal screen-256color' >"$SANDBOX/tmux.conf"
  in_sandbox "$TEST_TMUX" -u -S "$terminal_socket" -f "$SANDBOX/tmux.conf" \
    new-session -d -x "$1" -y "$2" env "${hidden[@]}" "${@:3}" </dev/null
}

# Hangs up, as closing the window does.
close_terminal() {
  [[ -n ${terminal_socket:-} ]] || return 0
  echo "--- screen ---" # bats shows it only if the test fails
  terminal capture-pane -p -J -S - | cat -s
  terminal kill-server
  terminal_socket=
}

terminal() { "$TEST_TMUX" -u -S "$terminal_socket" "$@"; }
terminal_pid() { terminal display-message -p '#{pane_pid}'; }

# Scrollback and screen, with wrapped lines joined and no trailing spaces. `screen_text -e` keeps the colours.
screen_text() { terminal capture-pane -p -J -S - "$@" | sed 's/ *$//'; }

# zsh leaves an empty line above its first prompt, and bash does not.
screen_below_first_prompt() { screen_text | sed '/./,$!d' | sed 1d; }

# tmux reads a final semicolon as the end of its own command.
type_text() { terminal send-keys -l -- "${1/%;/\\;}"; }

# press KEY...: tmux's names, such as Enter, C-c, M-e, Escape, Up.
press() { terminal send-keys "$@"; }

# Returns once the terminal has taken the key. Its echo is looked for in all that was written to the terminal, since a
# status line can erase it from the screen at any moment.
press_suspend_key() {
  : >"$SANDBOX/written"
  terminal pipe-pane "cat >>$(printf %q "$SANDBOX/written")"
  press C-z
  wait_until grep -qF '^Z' "$SANDBOX/written"
  terminal pipe-pane
}

type_line() {
  type_text "$1"
  press Enter
}

# Types a line at the prompt and enters it. It waits for the echo, so that the old prompt is never taken for the next.
start_command() { untraced enter_at_prompt "$1"; }

enter_at_prompt() {
  local line
  translate_line "$1"
  wait_for_prompt
  type_text "$line"
  wait_until not last_line_matches '\[[0-9]+\]>$'
  press Enter
}

# run_command LINE [STATUS]: also waits for the next prompt, which must show STATUS if that is given.
run_command() { untraced run_at_prompt "$@"; }

run_at_prompt() {
  enter_at_prompt "$1"
  wait_for_prompt
  [[ -z ${2:-} ]] || last_line_matches "\[$2\]>\$" || fail "expected status $2 from: $1"
}

# As a terminal pastes: in one piece, marked as a paste for a shell that asks for that.
paste_text() { terminal set-buffer -- "$1" \; paste-buffer -dp; }

# The line of an rc file that chooses vi keys.
vi_mode() {
  case $SHELL_NAME in
    zsh) echo 'bindkey -v; KEYTIMEOUT=100' ;;
    bash) echo 'set -o vi' ;;
    fish) echo fish_vi_key_bindings ;;
  esac
}

# Empties the screen and the scrollback, so that what follows cannot match what came before.
clear_terminal() {
  run_command clear
  terminal clear-history
}

wait_for_prompt() { wait_for_last_line "\[${1:-[0-9]+}\]>\$"; }
wait_for_last_line() { wait_until last_line_matches "$1"; }

# Patterns are extended regular expressions, matched against each line.
wait_for_screen() { wait_until screen_matches "$1"; }
assert_screen() { untraced screen_matches "$1" || fail "not on the screen: $1"; }
refute_screen() { ! untraced screen_matches "$1" || fail "on the screen: $1"; }

screen_matches() {
  local rows row
  untraced read_rows
  for row in "${rows[@]}"; do [[ ! $row =~ $1 ]] || return 0; done
  return 1
}

last_line_matches() {
  local rows
  untraced read_rows
  [[ ${rows[-1]} =~ $1 ]]
}

# Sets `rows` to the lines of screen_text, down to the last that has any text. Waits poll it, so it starts only tmux.
read_rows() {
  local index last=0
  terminal capture-pane -p -J -S - >"$SANDBOX/screen"
  mapfile -t rows <"$SANDBOX/screen"
  for index in "${!rows[@]}"; do
    [[ ${rows[index]} != *" " ]] || { [[ ${rows[index]} =~ ^(.*[^ ])? ]] && rows[index]=${BASH_REMATCH[0]}; }
    [[ -z ${rows[index]} ]] || last=$index
  done
  rows=("${rows[0]:-}" "${rows[@]:1:last}")
}
