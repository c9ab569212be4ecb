if not set -q __cc_from_package; set -gu __cc_home (builtin realpath -- (status dirname)/..); set -gu __cc_node ""; set -gu __cc_cmd ask; set -gu __cc_binds_keys 1; end
# cc-shell for fish, made by `cc-shell init fish`. Each question runs the client, which starts a helper if there is none.
if not string match -qr '^(3\.([6-9]|\d\d)|[4-9]|\d\d)' -- $FISH_VERSION
    builtin printf '%s\n' "cc-shell: this needs fish 3.6 or later, not $FISH_VERSION" >&2
else

# --- The package and its Node ---

# These do what templates/shared/package.mustache and node.mustache do, which say why.
function __cc_find_package
    test -f $__cc_home/dist/helper.js; and return
    set -l found (command -q cc-shell; and command cc-shell --print-home 2>/dev/null </dev/null)
    test -f "$found/dist/helper.js"; and set __cc_home $found
end

function __cc_renew
    set -q __cc_from_package; and return 1
    __cc_find_package; and test -r $__cc_home/shell/edition; or return
    read -l edition <$__cc_home/shell/edition
    test "$edition" != ce558e6f21453fbc; or return
    __cc_from_package=1 source $__cc_home/shell/cc-shell.fish
end

function __cc_check_install
    if not __cc_find_package
        builtin printf '%s\n' "$__cc_cmd: cc-shell is no longer in $__cc_home; generate this again with: cc-shell init fish" >&2
        return 1
    end
    # A version manager may have removed the Node that we were generated with.
    if not test -x "$__cc_node"; and not set __cc_node (command -s node)
        builtin printf '%s\n' "$__cc_cmd: Node was not found; install Node 20.19 or later, or put it on PATH" >&2
        return 1
    end
    if set -q __cc_node_failed[1]; or __cc_node_is_shim
        /bin/sh $__cc_home/shell/find-node.sh $__cc_node $__cc_loaded_in $PWD | read -l found; or return 1
        set __cc_node $found; set __cc_node_failed
    end
    set __cc_node_found $__cc_node
    return 0
end

function __cc_node_is_shim
    test $__cc_node != "$__cc_node_found"; or return
    string match -qr '(/shims|volta/bin)/node$' -- $__cc_node; or test -e (builtin path dirname $__cc_node)/volta-shim; and return
    test -r $__cc_node; and read -l -n 2 start <$__cc_node; and test "$start" = '#!'
end

if not __cc_renew
contains -- "$CC_SHELL_RECORD$CC_SHELL_RECORDER" '' off; or __cc_from_package=1 source $__cc_home/shell/recorder.fish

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
    for __cc_name in CLAUDE_BIN CLAUDE_MODEL CC_SHELL_EFFORT CLAUDE_ALLOWED_TOOLS CC_SHELL_IDLE_MINUTES CC_SHELL_MAX_COST CC_SHELL_ENGINE CC_SHELL_TRUST CC_SHELL_SYSTEM_FILE CC_SHELL_CONTEXT CC_SHELL_BRIEFING CC_SHELL_NOTIFY CC_SHELL_PREWARM CC_SHELL_LOG TERM NO_COLOR
        set -q $__cc_name; and builtin printf '%s=%s\0' $__cc_name "$$__cc_name"
    end
    # An alias is a function whose description is its definition.
    functions -q claude; and builtin printf 'CC_SHELL_CLAUDE_ALIAS=%s\0' (functions --details --verbose claude)[5]
end

# Prints the variables that may be secret, for the helper to mask.
function __cc_print_secrets
    for __cc_name in (set --names | string match -ri '^.*(?:pass|secret|token|cred|key|pw|auth|_pat).*')
        builtin printf "secret=$__cc_name=%s\0" $$__cc_name
    end
end

# Usage: __cc_print_meaning NAME      Says what the name is here, for claude, unless it is empty.
function __cc_print_meaning -a name
    test -n "$name"; or return
    builtin printf meaning=
    abbr --show | string match -re -- '^abbr .*?-- \x27?'(string escape --style=regex -- $name)'\x27?(?: |$)'
    type --all -- $name 2>/dev/null
    builtin printf '\0'
end

# Usage: __cc_request OPERATION [WORD...]      src/protocol/shell-request.ts describes the fields.
function __cc_request
    builtin printf '%s\0' version=1 op=$argv[1] name=$__cc_cmd "shell=fish $FISH_VERSION" cwd=$PWD pid=$fish_pid owner=$fish_pid
    status is-interactive
    and builtin printf '%s\0' interactive=1 fills=1 returns=1 hints=$__cc_hints "running=$__cc_running" "before=$__cc_before" "private=$__cc_private" $__cc_lines
    __cc_may_send_output $argv; and builtin printf 'prompt=%s\0' "$(__cc_prompt)"
    status is-interactive; and contains -- $argv[1] ask widget ran describe; and __cc_print_secrets
    test $argv[1] = describe; and __cc_print_meaning $argv[3]
    __cc_settings
    builtin printf '%s\0' word=$argv[2..-1] environment
    for __cc_name in (set --names --export)
        builtin printf '%s=%s\0' $__cc_name "$$__cc_name"
    end
end

# These variables would slow Node, and claude gets them all the same.
function __cc_client
    NODE_OPTIONS= NODE_EXTRA_CA_CERTS= $__cc_node $__cc_home/dist/client.cjs $argv
end

# Usage: __cc_call OPERATION [WORD...]      Sets __cc_reply, __cc_pending and __cc_job, each to nothing if none came.
function __cc_call
    set __cc_reply; set __cc_pending; set __cc_job; set __cc_wanted
    if not __cc_check_install
        # With --if, status 1 means no.
        contains -- --if $argv; and return 3
        return 1
    end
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
    set -q __cc_wanted[1]; or return $code
    # The helper needs to know something that only we can say, and the question then goes on.
    __cc_call describe $__cc_wanted (test $argv[1] = describe; and builtin echo $argv[4]; or builtin echo $argv[1])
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
            case h
                set __cc_handed new
            case d
                set __cc_wanted (string split ' ' -- $text)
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
# In an open shell, the user may have wrapped our name in a function since it was loaded.
if not set -q __cc_keeps_name
    function $__cc_cmd --description 'Ask Claude'
        set __cc_before $status
        __cc_keeps_name=1 __cc_renew
        __cc_ask $argv
    end
end

function __cc_ask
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
    set -q CC_STATUS; and set CC_STATUS ''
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
            if not set -q __cc_warmed_in[1]; or test -S $__cc_dir/socket
                __cc_asked_lately; and __cc_hint ahead
            end
    end
    set __cc_warmed_in $PWD "$PATH"
end

# An abbreviation that never expands: fish calls it when a space follows the name, and so no key is taken.
function __cc_on_name
    test "$CC_SHELL_PREWARM" = off; and return 1
    # Under auto, the helper starts what is needed after each answer.
    contains -- "$CC_SHELL_PREWARM" auto ''; and test "$__cc_answered" = "$(__cc_moment)"; and return 1
    test $argv[1] = '?'; and __cc_mark_is_taken; and return 1
    __cc_hint prewarm
    return 1
end

function __cc_mark_is_taken
    test -z "$__cc_binds_keys"; or type -q '?'; or abbr -q '?'
end

# --- The last commands ---

function __cc_before_command --on-event fish_preexec
    set __cc_running $argv[1]; set __cc_directory $PWD; set __cc_ran; set __cc_at_prompt
    set __cc_generation $status_generation
    jobs -q; and set __cc_jobs_before (jobs --pid); or set __cc_jobs_before
    set -q __cc_recorder_key; and __cc_tell_recorder start (string sub -l 1 -- $argv[1])
end

function __cc_after_command --on-event fish_postexec
    set -l code $status
    jobs -q; and __cc_was_suspended; and set code 148
    __cc_note_line $code
    __cc_pass_on_offer
end

# Ctrl+Z leaves a new job, and the status of the command before.
function __cc_was_suspended
    test "$__cc_generation" = $status_generation; or return
    not string match -qr '&\s*$' -- $__cc_running; and not contains -- (jobs --last --pid)[1] $__cc_jobs_before
end

# The helper works out which of these lines a question is about. All that we decide is what text must not leave.
function __cc_note_line -a code
    set -l line $__cc_running
    set __cc_running
    string match -qr '\S' -- $line; or return
    # Such a line may have changed what a claude that was started ahead must have been given.
    if string match -qr '\b(set|export)\b' -- $line; and set -q __cc_warmed_in[1]
        set __cc_warmed_in[2] changed; set __cc_answered
    end
    __cc_is_private $line; and set line ''
    # An indented line of a paste may be a private command.
    string match -qr '\A\z|\n[ \t]' -- $line; and set __cc_private 1
    # Every request carries these, so the oldest are dropped.
    set -q __cc_lines[600]; and set -e __cc_lines[1..20]
    set __cc_commands (builtin math $__cc_commands + 1)
    set -a __cc_lines status=$code line=$line asked=$__cc_ran directory=$__cc_directory number=$__cc_commands
    set -a __cc_lines began=0 ended=(builtin math "0$CMD_DURATION" / 1000)
    set -q __cc_recorder_key; and __cc_mark_line $line
    test $code = 0; or string match -q "$__cc_cmd *" -- $line; or set __cc_failed_at $__cc_commands
end

function __cc_is_private
    string match -qr '^\s' -- $argv; or test -n "$fish_private_mode"; and return
    functions -q fish_should_add_to_history; and not fish_should_add_to_history $argv
end

# The prompt shows where a command's output ends. It may be slow to draw, so it goes only with a request that can need it.
function __cc_may_send_output
    contains -- $argv[1] ran describe; and return
    status is-interactive; and contains -- $argv[1] ask widget; or return
    test "$__cc_failed_at" = $__cc_commands; and return
    # As in `make; or ask why`.
    test "$__cc_before" != 0; and not string match -q "$__cc_cmd *" -- "$__cc_running"; and return
    string match -qr -- '^(/(last|why|fix)\b|--last\b|-\w*l)' $argv
end

function __cc_prompt
    for part in fish_mode_prompt fish_prompt
        functions -q $part; and builtin printf %s "$($part 2>/dev/null </dev/null)"
    end
end

# --- Commands of claude's ---

# After each line, which is the last moment at which fish lets us fill the next. If that line had a command that claude
# handed over, the helper first hears what has run.
function __cc_pass_on_offer
    if test "$__cc_handed" = shown
        set __cc_handed
        # A row of spaces moves on to the next row only if the output has ended without a newline.
        builtin printf '%*s\r\e[K' $COLUMNS '' >&2
        # Ctrl+U leaves what it has cleared in this list.
        __cc_call ran (contains -- "$__cc_placed" $fish_killring; and builtin echo 0; or builtin echo 1)
        set -q __cc_reply[1]; and set -g REPLY $__cc_reply
    end
    test -s $__cc_dir/unsent; and __cc_take_unsent
    set -q __cc_offered[1]; or return
    commandline -r -- $__cc_offered
    set __cc_placed $__cc_offered
    set __cc_offered
end

# Offers what was typed during a turn and not sent, as a `? ` line or as a command. A handed command has the line first.
function __cc_take_unsent
    not set -q __cc_offered[1]; and __cc_dir_is_ours; or return
    set -l forms (string split0 <$__cc_dir/unsent)
    builtin true >$__cc_dir/unsent
    set __cc_offered $forms[2]
    test -n "$__cc_binds_keys"; and not __cc_mark_is_taken; and set __cc_offered $forms[1]
end

# A handed command is on the line at one prompt only. An empty line leads to another prompt with no line in between.
function __cc_count_prompt
    if test $__cc_handed = new
        set __cc_handed shown
    else
        set __cc_handed
    end
end

# Ctrl+C clears the line with no new prompt.
function __cc_on_cancel --on-event fish_cancel
    test "$__cc_handed" = shown; and set __cc_handed
end

# --- Between commands ---

function __cc_before_prompt --on-event fish_prompt
    set -q __cc_recorder_key; and __cc_tell_recorder prompt $PWD
    test -n "$__cc_binds_keys"; and __cc_tend_keys
    if __cc_dir_is_ours
        __cc_publish_settings
        if test -s $__cc_dir/finished
            builtin true >$__cc_dir/finished
            __cc_announce prompt
        end
        test -s $__cc_dir/status; and read -gx CC_STATUS <$__cc_dir/status
    end
    set -q __cc_handed[1]; and __cc_count_prompt
    __cc_follow_directory
    # `read` has our keys too, and what is typed there is none of our business.
    set __cc_at_prompt 1
end

# Programs that join this shell take its settings from this file. The helper asks for the rest when it is unsure of it.
function __cc_publish_settings
    test -e $__cc_dir/report; and __cc_hint report
    set -l fields PWD=$PWD (__cc_settings | string split0)
    test "$fields" = "$__cc_published"; and test -f $__cc_dir/settings; and return
    builtin printf '%s\0' $fields 2>/dev/null >$__cc_dir/settings
    set __cc_published $fields
end

# --- Loading ---

for __cc_name in reply pending job wanted offered placed handed generation jobs_before running before private lines failed_at directory ran answered warmed_in published keys at_prompt node_found node_failed
    set -q __cc_$__cc_name; or set -gu __cc_$__cc_name
end
set -e __cc_name
if not set -q __cc_dir
    # The shell that exec replaced with this one had our pid, so its helper has not noticed.
    set -gu __cc_dir (string match -r "^.*/cc-shell\.$fish_pid\.r\d+" -- $CC_SHELL_SOCKET)
    set -q __cc_dir[1]; and __cc_dir_is_ours; and builtin true >$__cc_dir/close
    set -gu __cc_commands 0; set -gu __cc_hints 0
    set -gu __cc_loaded_in $PWD
    set -eg CC_PID
    __cc_name_directory
    test -n "$CLAUDECODE"; or set -gx CC_SHELL_SOCKET $__cc_dir/socket
end
if status is-interactive
    set -gx CC_STATUS ''
    test -f $__cc_home/shell/keys.fish; or set __cc_binds_keys ''
    test -n "$__cc_binds_keys"; and source $__cc_home/shell/keys.fish
    contains -- $__cc_home/shell/completions $fish_complete_path; or set -ga fish_complete_path $__cc_home/shell/completions
    complete -c $__cc_cmd --wraps 'cc-shell __cc_ask'
    abbr --add __cc_on_name --regex $__cc_cmd'|\?' --function __cc_on_name
end
end
builtin true
end
