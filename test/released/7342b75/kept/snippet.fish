set -gu __cc_home '@PACKAGE@'; set -gu __cc_node '@NODE@'
# cc-shell for fish, made by `cc-shell init fish`. Each question runs the client, which starts a helper if there is none.
if not string match -qr '^(3\.([6-9]|\d\d)|[4-9]|\d\d)' -- $FISH_VERSION
    builtin printf '%s\n' "cc-shell: this needs fish 3.6 or later, not $FISH_VERSION" >&2
else

# --- The runtime directory ---

# A socket path has room for about 100 bytes.
function __cc_name_directory
    set -l base
    for base in $XDG_RUNTIME_DIR $TMPDIR /tmp
        string match -qr '^/[ -~]{0,65}$' -- $base; and test -d $base; and test -w $base; and break
    end
    set -gu __cc_dir (string trim -r -c / -- $base)/cc-shell.$fish_pid.r(builtin random 0 999999999)
end

function __cc_dir_is_ours
    test -d $__cc_dir; and test -O $__cc_dir; and not test -L $__cc_dir
end

function __cc_state_directory
    test -n "$XDG_STATE_HOME"; and builtin echo $XDG_STATE_HOME/cc-shell; or builtin echo $HOME/.local/state/cc-shell
end

# --- A question and its answer ---

function __cc_settings
    for __cc_name in CLAUDE_BIN CLAUDE_MODEL CC_SHELL_EFFORT CLAUDE_ALLOWED_TOOLS CC_SHELL_IDLE_MINUTES CC_SHELL_ENGINE CC_SHELL_TRUST CC_SHELL_SYSTEM_FILE CC_SHELL_CONTEXT CC_SHELL_PREWARM TERM NO_COLOR
        set -q $__cc_name; and builtin printf '%s=%s\0' $__cc_name "$$__cc_name"
    end
    # An alias is a function whose description is its definition.
    functions -q claude; and builtin printf 'CC_SHELL_CLAUDE_ALIAS=%s\0' (functions --details --verbose claude)[5]
end

# Usage: __cc_request OPERATION [WORD...]      src/protocol/shell-request.ts describes the fields.
function __cc_request
    builtin printf '%s\0' version=1 op=$argv[1] name=ask "shell=fish $FISH_VERSION" cwd=$PWD pid=$fish_pid owner=$fish_pid
    status is-interactive
    and builtin printf '%s\0' interactive=1 fills=1 hints=$__cc_hints "running=$__cc_running" "before=$__cc_before" "private=$__cc_private" $__cc_last
    __cc_may_send_output $argv; and builtin printf 'prompt=%s\0' "$(__cc_prompt)"
    __cc_settings
    builtin printf '%s\0' word=$argv[2..-1] environment
    for __cc_name in (set --names --export)
        builtin printf '%s=%s\0' $__cc_name "$$__cc_name"
    end
end

# As in templates/shared/install.mustache.
function __cc_check_install
    if not test -f $__cc_home/dist/helper.js
        set -l found (command -q cc-shell; and command cc-shell --print-home 2>/dev/null </dev/null)
        if not test -f "$found/dist/helper.js"
            builtin printf '%s\n' "ask: cc-shell is no longer in $__cc_home; generate this again with: cc-shell init fish" >&2
            return 1
        end
        set __cc_home $found
    end
    # A version manager may have removed the Node that we were generated with.
    if not test -x "$__cc_node"; and not set __cc_node (command -s node)
        builtin printf '%s\n' "ask: Node was not found; install Node 20.19 or later, or put it on PATH" >&2
        return 1
    end
    if set -q __cc_node_failed[1]; or begin; test $__cc_node != "$__cc_node_found"; and __cc_node_is_shim; end
        /bin/sh $__cc_home/shell/find-node.sh $__cc_node $__cc_loaded_in $PWD | read -l found; or return 1
        set __cc_node $found; set __cc_node_failed
    end
    set __cc_node_found $__cc_node
    return 0
end

function __cc_node_is_shim
    string match -qr '(/shims|volta/bin)/node$' -- $__cc_node; or test -e (builtin path dirname $__cc_node)/volta-shim; and return
    test -r $__cc_node; and read -l -n 2 start <$__cc_node; and test "$start" = '#!'
end

# These variables would slow Node, and claude gets them all the same.
function __cc_client
    NODE_OPTIONS= NODE_EXTRA_CA_CERTS= $__cc_node $__cc_home/dist/client.cjs $argv
end

# Usage: __cc_call OPERATION [WORD...]      Sets __cc_reply, __cc_pending and __cc_job, each to nothing if none came.
function __cc_call
    set __cc_reply; set __cc_pending; set __cc_job
    __cc_check_install; or return
    set -gx CC_SHELL_SOCKET $__cc_dir/socket
    # fish applies a command's pipe after its redirections, but a block's before those of the commands in it.
    begin
        __cc_request $argv | begin
            __cc_client shell $__cc_dir resident 3<&0 0<&7
        end
    end 7<&0
    set -l code $status
    # A Node that is too old leaves no socket.
    test $code = 1; and not test -S $__cc_dir/socket; and set __cc_node_failed 1
    __cc_collect
    return $code
end

# The client leaves in a file what only the shell can do, such as setting REPLY.
function __cc_collect
    set -l file $__cc_dir/frames.$fish_pid
    __cc_dir_is_ours; and test -s $file; or set file (__cc_state_directory)/shells/(builtin path basename $__cc_dir)/frames.$fish_pid
    test -s $file; and set -l fields (string split0 <$file); and test "$fields[-1]" != read; or return
    # To empty the file would take longer than all the rest.
    builtin printf 'read\0' >>$file
    while set -q fields[2]
        set -l text $fields[2]
        switch $fields[1]
            case r
                set __cc_reply $text
            case c
                set __cc_offered $text
            case a
                set __cc_pending 1
            case j
                set __cc_job (string split ' ' -- $text)
            case n
                set __cc_node $text
        end
        set -e fields[1..2]
    end
    test -S $__cc_dir/socket; and test -f $__cc_dir/pid; and read -g CC_PID <$__cc_dir/pid
end

# Prints finished background answers, and tells cc_on_answer of each.
function __cc_announce
    set -l own $REPLY
    while __cc_call announce $argv </dev/null; and set -q __cc_job[1]
        functions -q cc_on_answer; or continue
        set -g REPLY $__cc_reply
        cc_on_answer $__cc_job
        set -g REPLY $own
    end
end

# --- What the user calls ---

# Usage: ask [OPTION...] [QUESTION | /COMMAND]      Prints the answer, and leaves it in REPLY.
function ask --description 'Ask Claude'
    set __cc_before $status
    set __cc_ran 1
    __cc_call ask $argv
    set -l code $status
    set -q __cc_reply[1]; and set -g REPLY $__cc_reply
    test $code = 0; and status is-interactive; and set __cc_answered (__cc_moment)
    set -q __cc_pending[1]; and __cc_announce waited
    return $code
end

function cc_open --description 'Start claude now, so that the first question finds it warm'
    __cc_call open
end

function cc_close --description 'End the conversation, the helper and claude, and wait until they are gone'
    __cc_dir_is_ours; and __cc_check_install; and __cc_client close $__cc_dir </dev/null
    set -eg CC_PID CC_SHELL_SOCKET
    __cc_name_directory
    return 0
end

# --- Starting ahead ---

# fish has no clock, but it knows a file's time and its age.
function __cc_now
    builtin math (builtin path mtime /) + (builtin path mtime --relative /)
end

# The same for as long as the minute, the directory and PATH are.
function __cc_moment
    builtin echo (builtin math -s0 (__cc_now) / 60) "$PWD $PATH"
end

# Usage: __cc_hint OPERATION      Waits for nothing. Through sh, so that it is no job and leaves $last_pid alone.
function __cc_hint
    set -q CC_SHELL_SOCKET; and __cc_check_install 2>/dev/null; or return
    set __cc_hints (builtin math $__cc_hints + 1)
    __cc_request $argv | NODE_OPTIONS= NODE_EXTRA_CA_CERTS= /bin/sh -c 'exec 3<&0; "$@" </dev/null >/dev/null 2>&1 &' \
        sh $__cc_node $__cc_home/dist/client.cjs shell $__cc_dir resident 2>/dev/null
end

function __cc_asked_lately
    set -l file (__cc_state_directory)/asking-until
    test -f $file; and test -r $file; and read -l until <$file; and test "$until" -gt (__cc_now) 2>/dev/null
end

# A hint starts the helper, so under auto only a new shell sends one when there is none.
function __cc_follow_directory
    test "$PWD $PATH" = "$__cc_warmed_in[1..2]"; and return
    switch "$CC_SHELL_PREWARM"
        case start
            if not set -q __cc_warmed_in[1]
                __cc_hint prewarm
            else if test $PWD != $__cc_warmed_in[1]
                __cc_hint settle
            end
        case auto ''
            not set -q __cc_warmed_in[1]; or test -S $__cc_dir/socket; and __cc_asked_lately; and __cc_hint ahead
    end
    set __cc_warmed_in $PWD "$PATH"
end

# An abbreviation that never expands: fish calls it when a space follows the name, and so no key is taken.
function __cc_on_name
    # Under auto, the helper starts what is needed after each answer.
    test "$CC_SHELL_PREWARM" = off; or begin
        contains -- "$CC_SHELL_PREWARM" auto ''; and test "$__cc_answered" = "$(__cc_moment)"
    end; or begin
        test $argv[1] = '?'; and __cc_mark_is_taken
    end; or __cc_hint prewarm
    return 1
end

function __cc_mark_is_taken
    type -q '?'; or abbr -q '?'
end

# --- The last command ---

function __cc_before_command --on-event fish_preexec
    set __cc_running $argv[1]; set __cc_directory $PWD; set __cc_ran; set __cc_at_prompt
end

# Our own lines do not hide the command that they are about.
function __cc_after_command --on-event fish_postexec
    set -l code $status
    set -l line $__cc_running
    set __cc_running
    set -q __cc_offered[1]; and commandline -r -- $__cc_offered
    set __cc_offered
    string match -qr '\S' -- $line; or return
    string match -qr '\b(set|export)\b' -- $line; and set -q __cc_warmed_in[1]; and set __cc_warmed_in[2] changed; and set __cc_answered
    if __cc_is_private $line
        set __cc_last; set __cc_private 1
    else if not __cc_is_our_line $line
        set __cc_commands (builtin math $__cc_commands + 1)
        set __cc_last status=$code line=$line began=0 ended=(builtin math "0$CMD_DURATION" / 1000) directory=$__cc_directory number=$__cc_commands
    else if set -q __cc_last[1]; and not set -q __cc_last[56]
        set -a __cc_last since=$line
    else
        # Every request carries these, so after fifty questions the command is forgotten.
        set __cc_last
    end
end

# The prompt shows where a command's output ends, but it may be slow to draw.
function __cc_may_send_output
    status is-interactive; and contains -- $argv[1] ask widget; or return
    set -q __cc_last[1]; and test $__cc_last[1] != status=0; and not set -q __cc_last[7]; and return
    # As in `make; or ask why`.
    test "$__cc_before" != 0; and not string match -q 'ask *' -- "$__cc_running"; and return
    string match -qr -- '^(/(last|why|fix)\b|--last$|-\w*l)' $argv
end

function __cc_prompt
    for part in fish_mode_prompt fish_prompt
        functions -q $part; and builtin printf %s "$($part 2>/dev/null </dev/null)"
    end
end

function __cc_is_private
    string match -qr '^\s' -- $argv; or test -n "$fish_private_mode"; and return
    functions -q fish_should_add_to_history; and not fish_should_add_to_history $argv
end

function __cc_is_our_line
    string match -qr '^(ask|cc-shell|cc_open|cc_close)( |$)|ask.* /(fix|last)(?![\w/.-])' -- $argv; and return
    # Such as a function that calls us.
    set -q __cc_ran[1]; and not string match -qr '[;&|]' -- $argv
end

# --- Between commands ---

function __cc_before_prompt --on-event fish_prompt
    __cc_install_keys
    if __cc_dir_is_ours
        __cc_publish_settings
        if test -s $__cc_dir/finished
            builtin true >$__cc_dir/finished
            __cc_announce prompt
        end
    end
    __cc_follow_directory
    # `read` has our keys too, and what is typed there is none of our business.
    set __cc_at_prompt 1
end

# Programs that join this shell take its settings from this file.
function __cc_publish_settings
    set -l fields PWD=$PWD (__cc_settings | string split0)
    test "$fields" = "$__cc_published"; and test -f $__cc_dir/settings; and return
    builtin printf '%s\0' $fields 2>/dev/null >$__cc_dir/settings
    set __cc_published $fields
end

# --- Plain words ---

function __cc_on_enter
    set -l line "$(commandline)"
    if commandline --paging-mode; or not set -q __cc_at_prompt[1]
        # Enter chooses from a list, or is for `read`.
    else if string match -qr '^\? ' -- $line; and not __cc_mark_is_taken
        # The space keeps a leading dash from being an option.
        set -l question "$(string replace -r '^\? ' '' -- $line | string replace -ra '[\x27\x5c]' '\x5c$0')"
        string match -qr '^-' -- $question; and set question " $question"
        commandline -r -- "ask '$question'"
    else if string match -q 'ask *' -- $line
        set -l escaped "$(__cc_escape_prose $line)"
        test $escaped = $line; or commandline -r -- $escaped
    end
    # As fish's own Enter does.
    __cc_has_vi_keys; and set fish_bind_mode insert
end

# After an apostrophe, fish takes a paste to be between quotes, and escapes it. All its ways of pasting ask this function.
function __cc_keep_pastes_plain
    not functions -q __cc_tokenizer_state; and functions -q __fish_tokenizer_state; or return
    functions --copy __fish_tokenizer_state __cc_tokenizer_state
    function __fish_tokenizer_state
        string match -qr '^\? ' -- "$(commandline)"; and builtin echo double; or __cc_tokenizer_state $argv
    end
end

# Puts a backslash before each apostrophe in our words, and before each wildcard, which is an error if nothing matches.
function __cc_escape_prose
    set -l wildcards '*'
    status test-feature qmark-noglob; or set wildcards '*?'
    # Inside a word of a quoted question, with the closing quote still to come.
    set -l line "$(string replace -ra '(?:^ask (?:[^\x27"|;&(\x5c]*\s)?\x27|\G(?!^))[^\x27\x5c]*\w\K\x27(?=\pL[^\x27]*[^\s=]\x27)' '\x5c$0' -- $argv)"
    set -l double '"(?:\$(?1)|[^"\x5c]|\x5c.)*+"'
    set -l single '\x27(?:[^\x27\x5c]|\x5c.)*+\x27'
    # Group 1 is a substitution.
    set -l passed_over '\x5c.' $double '(?<![^\s=\x27])'$single '\s-[\w-]+'$single '[<>]\s*[^\s\x27"|;&(]+' \
        '(\((?:[^()\x27"\x5c]|\x5c.|'$double'|'$single'|(?1))*+\))' \
        '[|;&\n](?!\s*ask\s)(?:[^|;&\n\x27"\x5c]|\x5c.|'$double'|'$single')*+' '[^\x27"\x5c('$wildcards']'
    string replace -ra '(?s)\G(?:'(string join '|' $passed_over)')*+\K(?:['$wildcards']|(?<=[^\s=])\x27)' '\x5c$0' -- $line
end

# --- The command key ---

function __cc_propose
    set -q __cc_at_prompt[1]; or return
    set -gu __cc_proposal; set -gu __cc_messages
    set __cc_running "$(commandline)"
    set -l words /fix
    string match -qr '\S' -- $__cc_running; and set words --command -- $__cc_running
    __cc_count_rows
    set -l down (string repeat -n $__cc_rows_down \eD)
    # Down and up first, so that any scrolling is over before the cursor's place is saved.
    builtin printf '%s%s\e7%s\r\e[J%s\e8' $down (string repeat -n $__cc_rows_down \eM) $down 'asking claude for a command... (Ctrl+C cancels)'
    __cc_call widget -n $words 2>| read -gz __cc_messages
    test $pipestatus[1] = 0; and set __cc_proposal $__cc_reply
end

# The key's second command, since Ctrl+C cuts the first short.
function __cc_show_proposal
    set -q __cc_at_prompt[1]; or return
    set -l down (string repeat -n $__cc_rows_down \eD)
    builtin printf '\e7%s\r\e[J\e8' $down
    if test -n "$__cc_messages"
        builtin printf '%s\r%s' $down $__cc_messages
        # fish draws the line again from where it believes that the prompt begins.
        string repeat -N -n $__cc_rows_up \n
    end
    test -n "$__cc_proposal"; and commandline -r -- "$(string match -r '^ (?=.*\S)' -- $__cc_running)$__cc_proposal"
    set __cc_running
    commandline -f repaint
end

# From the cursor: down to the row below the command line, and up to the prompt's first row.
function __cc_count_rows
    set -l prompt (string length --visible -- "$(__cc_prompt)")
    set -l cursor (__cc_rows_of $prompt[-1] "$(commandline --cut-at-cursor)")
    set -gu __cc_rows_down (builtin math (__cc_rows_of $prompt[-1] "$(commandline)") - $cursor + 1)
    set -gu __cc_rows_up (builtin math (builtin count $prompt) + $cursor - 2)
end

# Usage: __cc_rows_of INDENT TEXT
function __cc_rows_of
    builtin math (string join + "floor(("(string length --visible -- $argv[2])" + $argv[1]) / $COLUMNS + 1)")
end

function __cc_has_vi_keys
    string match -qr 'vi|hybrid' -- $fish_key_bindings
end

# Usage: __cc_bind KEY FUNCTION...      A binding of the user's own stays.
function __cc_bind
    for mode in default insert
        bind --user -M $mode $argv[1] &>/dev/null; or bind -M $mode $argv
    end
end

function __cc_unbind
    for mode in default insert
        bind --user -M $mode $argv[1] 2>/dev/null | string match -q '*__cc_*'; and bind -e -M $mode $argv[1]
    end
end

# At a prompt, when the user's own bindings have been made.
function __cc_install_keys
    test "$__cc_keys" = "$fish_key_bindings:$CC_SHELL_KEY"; and return
    set __cc_keys "$fish_key_bindings:$CC_SHELL_KEY"
    # fish 3 cannot mix the two kinds of command, and fish 4 would blame the line's errors on a script that executes it.
    set -l execute (string match -q '3.*' $FISH_VERSION; and builtin echo 'commandline -f execute'; or builtin echo execute)
    __cc_bind \r __cc_on_enter $execute
    __cc_bind \n __cc_on_enter $execute
    __cc_keep_pastes_plain
    set -l propose __cc_propose __cc_show_proposal
    __cc_unbind \ee
    __cc_unbind \cxa
    if test -n "$CC_SHELL_KEY"
        bind $CC_SHELL_KEY $propose; and bind -M insert $CC_SHELL_KEY $propose
    else if __cc_has_vi_keys
        # There Esc and then e is a motion. Elsewhere this is left out, since it makes Ctrl+X wait for another key.
        __cc_bind \cxa $propose
    else
        __cc_bind \ee $propose
    end
end

# --- Loading ---

if not set -q __cc_dir
    # The shell that exec replaced with this one had our pid, so its helper has not noticed.
    set -gu __cc_dir (string match -r "^.*/cc-shell\.$fish_pid\.r\d+" -- $CC_SHELL_SOCKET)
    set -q __cc_dir[1]; and __cc_dir_is_ours; and builtin true >$__cc_dir/close
    for __cc_name in reply pending job offered running before private last directory ran answered warmed_in published keys at_prompt node_found node_failed
        set -gu __cc_$__cc_name
    end
    set -gu __cc_commands 0; set -gu __cc_hints 0
    set -gu __cc_loaded_in $PWD
    set -e __cc_name
    set -eg CC_PID
    __cc_name_directory
    test -n "$CLAUDECODE"; or set -gx CC_SHELL_SOCKET $__cc_dir/socket
end
if status is-interactive
    contains -- $__cc_home/shell/completions $fish_complete_path; or set -ga fish_complete_path $__cc_home/shell/completions
    complete -c ask --wraps 'cc-shell __cc_ask'
    abbr --add __cc_on_name --regex 'ask|\?' --function __cc_on_name
end
builtin true
end
