# The keys of cc-shell for fish. The snippet loads this in an interactive shell.

# --- Plain words ---

function __cc_on_enter
    # Enter may choose from a list, or be for `read`.
    commandline --paging-mode; and return
    set -q __cc_at_prompt[1]; or return
    set -l typed "$(commandline)"
    set -l escaped
    # Some keyboards give a no-break or a wide space after a question mark, and so does text from a web page.
    set -l line "$(string replace -r '^(\?|'$__cc_cmd')\h' '$1 ' -- $typed)"
    if string match -qr '^\?\pL\S* ' -- $line; and not type -q -- (string split -f1 ' ' -- $line)[1]
        set line "$(string replace -r '^\?' '? ' -- $line)"
    end
    if string match -qr '^\? ' -- $line
        __cc_mark_is_taken; and return
        # The space keeps a leading dash from being an option.
        set -l question "$(string replace -r '^\? ' '' -- $line | string replace -ra '[\x27\x5c]' '\x5c$0')"
        string match -qr '^-' -- $question; and set question " $question"
        set line "$__cc_cmd '$question'"
    else
        # It prints nothing for a line that is too tangled for the patterns.
        string match -qr '(?s)^'$__cc_cmd' .*[\x27*?]' -- $line; and set escaped "$(__cc_escape_prose $line 2>/dev/null)"
        test -n "$escaped"; and set line $escaped
        string match -qr '(?m)^\h*\?\h' -- $line; and not __cc_mark_is_taken; and set line "$(__cc_disarm_questions $line)"
    end
    test "$line" = "$typed"; or commandline -r -- $line
end

# Makes a comment of each question further down, as in a paste. Quoted text and comments are passed over.
function __cc_disarm_questions
    set -l passed_over '\x5c.' '"(?:[^"\x5c]++|\x5c.)*+"' '\x27(?:[^\x27\x5c]++|\x5c.)*+\x27' '(?<!\S)#\N*'
    string replace -ra '(?ms)(?:'(string join '|' $passed_over)')(*SKIP)(*FAIL)|^\h*\K\?\h\N*' '# $0' -- $argv
end

# After an apostrophe, fish takes a paste to be between quotes, and escapes it. Outside of quotes, it drops the
# indentation. All its ways of pasting ask this function: about the line, and then with -i about each pasted line.
function __cc_keep_pastes_plain
    not functions -q __cc_tokenizer_state; and functions -q __fish_tokenizer_state; or return
    functions --copy __fish_tokenizer_state __cc_tokenizer_state
    function __fish_tokenizer_state
        if test "$argv[1]" != -i
            set -gu __cc_line_start "$(commandline)"
        else if test -z "$__cc_line_start"
            set -gu __cc_line_start $argv[-1]
        end
        string match -qr '^\?\h' -- "$__cc_line_start"; and builtin echo double; or __cc_tokenizer_state $argv
    end
end

# At each prompt, since a plugin may bind Enter at any time.
function __cc_watch_enter
    # tide binds it in the file of its prompt, which this loads.
    functions -q fish_prompt
    test "$(bind --user)" = "$__cc_bindings"; and return
    for mode in default insert
        __cc_come_before $mode \r
        __cc_come_before $mode \n
    end
    set -gu __cc_bindings "$(bind --user)"
end

# Usage: __cc_come_before MODE KEY      What the key is bound to still runs, once we have seen the line.
function __cc_come_before -a mode key
    set -l words
    bind --user -M $mode $key 2>/dev/null | read --tokenize --list words
    string match -q '*__cc_on_enter*' -- $words; and return
    set -q words[1]; or set words bind $key __cc_leave_normal_mode execute
    argparse --stop-nonopt M/mode= m/sets-mode= -- $words[2..] 2>/dev/null; or return
    set -l commands
    for command in $argv[2..]
        # fish 3 cannot mix the two kinds of command, and fish 4 would blame the line's errors on a script that executes it.
        string match -q '3.*' $FISH_VERSION; and contains -- $command (bind --function-names); and set command "commandline -f $command"
        set -a commands $command
    end
    bind -M $mode --sets-mode=$_flag_m $key __cc_on_enter $commands
end

# atuin runs its pick without Enter, and its history has the lines of other shells too.
function __cc_watch_atuin
    functions -q _atuin_search; or return
    functions --details --verbose _atuin_search | string match -q __cc_wrapper; and return
    functions --erase __cc_atuin_search
    functions --copy _atuin_search __cc_atuin_search
    function _atuin_search --description __cc_wrapper
        set -l typed "$(commandline)"
        __cc_atuin_search $argv
        test "$(commandline)" = "$typed"; or __cc_on_enter
    end
end

# As fish's own Enter does.
function __cc_leave_normal_mode
    __cc_has_vi_keys; and set fish_bind_mode insert
end

# Puts a backslash before each apostrophe in our words, and before each wildcard, which is an error if nothing matches.
function __cc_escape_prose
    set -l wildcards '*'
    status test-feature qmark-noglob; or set wildcards '*?'
    # Inside a word of a quoted question, with the closing quote still to come.
    set -l line "$(string replace -ra '(?:^'$__cc_cmd' (?:[^\x27"|;&(\x5c]*\s)?\x27|\G(?!^))[^\x27\x5c]*\w\K\x27(?=\pL[^\x27]*[^\s=]\x27)' '\x5c$0' -- $argv)"
    set -l double '"(?:\$(?1)|[^"\x5c]|\x5c.)*+"'
    set -l single '\x27(?:[^\x27\x5c]|\x5c.)*+\x27'
    # Group 1 is a substitution.
    set -l passed_over '\x5c.' $double '(?<![^\s=\x27])'$single '\s-[\w-]+'$single '[<>]\s*[^\s\x27"|;&(]+' \
        '(\((?:[^()\x27"\x5c]|\x5c.|'$double'|'$single'|(?1))*+\))' \
        '[|;&\n](?!\s*'$__cc_cmd'\s)(?:[^|;&\n\x27"\x5c]|\x5c.|'$double'|'$single')*+' '[^\x27"\x5c('$wildcards']'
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

function __cc_tend_keys
    __cc_install_keys
    __cc_watch_enter
    __cc_watch_atuin
end
