# Runs this shell again under the recorder if CC_SHELL_RECORD asks for that, or joins the recorder that it is under.
# The snippet loads this, and so may the top of config.fish. templates/shared/marks.mustache says why it does as it does.
# Usage: source recorder.fish [NODE]

function __cc_tell_recorder -a kind detail
    set -l plain (string replace -ra '[\x00-\x1f]' ' ' -- "$detail" | string join ' ')
    builtin printf '\e]7733;%s;%s;%s;%s\a' $__cc_recorder_key $kind $fish_pid "$plain" 2>/dev/null >/dev/tty
end

# The line is empty if it was private.
function __cc_mark_line -a line
    if test -z "$line"
        __cc_tell_recorder hide
    else if string match -qr '\n[ \t]' -- $line
        __cc_tell_recorder keep "$__cc_commands;"(string sub -l 4000 -- $line | string join '<newline>')
    else
        __cc_tell_recorder keep "$__cc_commands;"
    end
end

function __cc_join_recorder
    set -q __cc_recorder_key[1]; and return
    test -n "$CC_SHELL_RECORDER"; and test -O $CC_SHELL_RECORDER/key; or return
    read -l --line recorded secret <$CC_SHELL_RECORDER/key
    PATH=/usr/bin:/bin:$PATH command tty <&2 | read -l terminal
    test "$recorded" = "$terminal"; or return
    set -gu __cc_recorder_key $secret
    __cc_tell_recorder ready
    # Handlers run in the order of their definition, and what later ones print is no output of the command's.
    function __cc_mark_end --on-event fish_postexec
        __cc_tell_recorder end
    end
    return 0
end

function __cc_should_record
    contains -- "$CC_SHELL_RECORD" '' off; or set -q __cc_recorder_tried; and return 1
    set -gu __cc_recorder_tried 1
    if test -n "$(status current-commandline)"
        set -gx CC_SHELL_UNRECORDED 'it starts only with a new shell, from the rc file; open a new tab'
    else if not test -t 1; or not test -t 2
        set -gx CC_SHELL_UNRECORDED 'the rc file was not on the terminal at that point'
    else
        set -gx CC_SHELL_UNRECORDED 'it ended without saying why'
        return 0
    end
    return 1
end

# Returns only if this shell is to go on without a recorder. Stdin may be the pipe that the snippet came through.
function __cc_wait_for_recorder -a package node
    set -l control interactive
    status is-full-job-control; and set control full
    status is-no-job-control; and set control none
    status job-control none
    # Plugins that follow the directory must not do so in this shell too.
    block --local
    set -l ending
    /bin/sh $package/shell/recorder.sh "$CC_SHELL_RECORD" $fish_pid "$node" <&2 | while read -l -d ' ' order detail
        switch $order
            case cd
                builtin cd -- $detail 2>/dev/null
            case exit
                set ending $detail
            case plain say cc-shell:
                set CC_SHELL_UNRECORDED $detail
            case '*Error*'
                set CC_SHELL_UNRECORDED "$order $detail"
        end
        test "$order" = say; and builtin printf 'cc-shell: %s\n' $detail >&2
    end
    set -q ending[1]; and exec /bin/sh -c 'exit $0' $ending
    status job-control $control
end

if status is-interactive; and not __cc_join_recorder; and __cc_should_record
    if set -q __cc_from_package
        __cc_wait_for_recorder $__cc_home "$__cc_node"
    else
        __cc_wait_for_recorder (status dirname)/.. "$argv[1]"
    end
end
builtin true
