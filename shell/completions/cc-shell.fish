# Generated from templates/ by `npm run build`. The function ask has these too, as the command `cc-shell __cc_ask`.

# --- What belongs at the cursor ---

function __cc_in_subcommand
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

# Prints the words of ask before the cursor that are neither options nor their values. Fails after --.
function __cc_operands
    set -l words (commandline -opc)
    contains -- "$words[2]" ask __cc_ask; and not contains -- -- $words; or return
    set -l skip
    for word in $words[3..-1]
        if set -q skip[1]
            set skip
        else if string match -qr -- '^(?:-[nlcqx0h]*[^-nlcqx0h]|--file|--schema|--model|--effort|--allow|--timeout|--max-cost|--chat|--system|--role|--jobs)$' $word
            set skip 1
        else if not string match -q -- '-*' $word
            builtin echo -- $word
        end
    end
    return 0
end

function __cc_operands_are
    set -l operands (__cc_operands); and test "$operands" = "$argv"
end

# Options come before the question, or anywhere after a command.
function __cc_takes_options
    set -l operands (__cc_operands); and string match -qr '^(/(help|new|clear|undo|diff|rewind|redo|retry|status|model|mode|tools|trust|untrust|cost|last|why|fix|code|copy|use|log|chats|resume|rename|delete|open|jobs|wait|cancel))?$' -- "$operands[1]"
end

# --- Names from the disk ---

function __cc_list_role
    set -l home $HOME/.config
    test -n "$XDG_CONFIG_HOME"; and set home $XDG_CONFIG_HOME
    set -l files $home/cc-shell/roles/*.md
    string replace -r '(?s).*/([^[:cntrl:]]*)\.md$' '$1' -f -- $files
end

function __cc_list_chat
    set -l home $HOME/.local/state
    test -n "$XDG_STATE_HOME"; and set home $XDG_STATE_HOME
    for folder in $home/cc-shell/chats/*
        builtin path is -f $folder/{turns,transcript}.jsonl; and string unescape --style=url -- (builtin path basename $folder)
    end
end

# The commands and skills of claude's. commands/git/sync.md is /git:sync.
function __cc_list_own
    set -l folders $HOME/.claude
    test -n "$CLAUDE_CONFIG_DIR"; and set folders $CLAUDE_CONFIG_DIR
    set -l directory (builtin pwd -P)
    while set -a folders $directory/.claude; and test "$directory" != /; and not test -e $directory/.git
        set directory (builtin path dirname $directory)
    end
    for folder in $folders
        for file in $folder/commands/{,*/,*/*/,*/*/*/}*.md $folder/skills/*/SKILL.md
            string replace -- $folder/ '' $file | string replace -r '^\w+/(.*?)(/SKILL)?\.md$' '$1' | string replace -a / : | string replace -rf '^[\w:-]+$' '/$0'
        end
    end
end

# claude ends a bare mention at a space, and at its last ASCII letter or digit. Other paths need quotes.
function __cc_list_mentions
    set -l word (string unescape -- (commandline -ct))
    set -l start (string replace -r '^@"?(.*?)"?$' '$1' -- $word)
    set -l folder "$(string match -r '^.*/' -- $start)"
    set -l base (string replace -r '^~/' $HOME/ -- "$start")
    for file in "$base"*
        set -l name $folder(builtin path basename -- $file)
        test -d $file; and set name $name/
        if string match -qr '[[:cntrl:]]' -- $name
            continue
        else if string match -q '@"*' -- $word; or string match -qr '\s|[^\w/]$|[^ -~]$' -- $name
            string replace -r '[^/]$' '$0"' -- '@"'$name
        else
            builtin echo @$name
        end
    end
end

# --- The table ---

complete -c cc-shell -n '__cc_in_subcommand ""' -f -a setup -d 'Add cc-shell to your shell'\''s rc file, and check it'
complete -c cc-shell -n '__cc_in_subcommand setup' -s y -l yes -d 'Ask nothing, and leave the recorder off'
complete -c cc-shell -n '__cc_in_subcommand setup' -l remove -d 'Take those lines out again'
complete -c cc-shell -n '__cc_in_subcommand setup' -l shell -d 'For this shell, and not the one that you are in' -x -a 'zsh bash fish'
complete -c cc-shell -n '__cc_in_subcommand ""' -f -a init -d 'Print the integration for a shell'
complete -c cc-shell -n '__cc_in_subcommand init' -l cmd -d 'Another name for ask' -x -a ""
complete -c cc-shell -n '__cc_in_subcommand init' -l no-keys -d 'Bind no keys'
complete -c cc-shell -n '__cc_in_subcommand init' -f -a 'zsh bash bash3 fish'
complete -c cc-shell -n '__cc_in_subcommand ""' -f -a ask -d 'Ask once, from any program; takes the options of ask'
complete -c cc-shell -n '__cc_in_subcommand ask' -l join -d 'Ask in the conversation of the shell above'
complete -c cc-shell -n '__cc_in_subcommand ""' -f -a serve -d 'Offer a conversation over a WebSocket on loopback'
complete -c cc-shell -n '__cc_in_subcommand serve' -l port -d 'Listen on this port (default: any free one)' -x -a ""
complete -c cc-shell -n '__cc_in_subcommand serve' -l join -d 'Offer the conversation of the shell above'
complete -c cc-shell -n '__cc_in_subcommand ""' -f -a doctor -d 'Check the shell, Node, claude, login and config'
complete -c cc-shell -n '__cc_in_subcommand ""' -f -a bench -d 'Measure cold against warm on your own account'
complete -c cc-shell -n '__cc_in_subcommand bench' -s y -l yes -d 'Do not ask before spending'
complete -c cc-shell -n '__cc_in_subcommand bench' -l pairs -d 'Pairs of runs (default 3)' -x -a ""
complete -c cc-shell -n '__cc_in_subcommand bench' -s m -l model -d 'Use this model' -x -a 'sonnet opus haiku'
complete -c cc-shell -n '__cc_in_subcommand ""' -f -a encode -d 'Print one stream-json user line'
complete -c cc-shell -n '__cc_in_subcommand ""' -f -a decode -d 'Read stream-json events up to a result, and print the answer'

complete -c cc-shell -n __cc_takes_options -s n -l no-stdin -d 'Leave stdin alone'
complete -c cc-shell -n __cc_takes_options -s f -l file -d 'Attach a text file, image or PDF; repeatable, takes a quoted glob' -rF
complete -c cc-shell -n __cc_takes_options -s l -l last -d 'Attach the last command, its status and its output; --last=N attaches the last N'
complete -c cc-shell -n __cc_takes_options -s c -l continue -d 'Go on with this directory'\''s latest conversation'
complete -c cc-shell -n __cc_takes_options -l files -d 'With /undo, also restore the files'
complete -c cc-shell -n __cc_takes_options -l plan -d 'Have claude plan first, and change nothing unapproved'
complete -c cc-shell -n __cc_takes_options -l stream -d 'Stream text to a pipe too'
complete -c cc-shell -n __cc_takes_options -l raw -d 'No Markdown rendering on a terminal'
complete -c cc-shell -n __cc_takes_options -s q -l quiet -d 'No progress or notices; errors remain'
complete -c cc-shell -n __cc_takes_options -l json -d 'Print one object with the text, cost and usage'
complete -c cc-shell -n __cc_takes_options -s x -l code -d 'Print only the first fenced block'
complete -c cc-shell -n __cc_takes_options -l schema -d 'Print JSON that fits the schema, or fail' -rF
complete -c cc-shell -n __cc_takes_options -l command -d 'Print one command line for this shell; never runs it'
complete -c cc-shell -n __cc_takes_options -s m -l model -d 'Use this model' -x -a 'sonnet opus haiku'
complete -c cc-shell -n __cc_takes_options -l effort -d 'Think this hard: low, medium, high, xhigh or max. CC_SHELL_EFFORT sets it for every question' -x -a 'low medium high xhigh max'
complete -c cc-shell -n __cc_takes_options -l allow -d 'Also allow these tools without asking' -x -a ""
complete -c cc-shell -n __cc_takes_options -l timeout -d 'Interrupt the turn after this long' -x -a ""
complete -c cc-shell -n __cc_takes_options -l if -d 'Print nothing; the status is 0 for yes, 1 for no and 3 for neither. With --each, print the items that get a yes'
complete -c cc-shell -n __cc_takes_options -l follow -d 'Ask about the lines of stdin as they arrive, and print only what claude has to say'
complete -c cc-shell -n __cc_takes_options -l max-cost -d 'Stop a question, a batch or --follow once it has cost this much. For --follow the default is 1' -x -a ""
complete -c cc-shell -n __cc_takes_options -l once -d 'A side question, apart from the conversation'
complete -c cc-shell -n __cc_takes_options -l lean -d 'A side question with no tools and a short system prompt'
complete -c cc-shell -n __cc_takes_options -l chat -d 'Use a named conversation, which outlives the shell' -x -a '(__cc_list_chat)'
complete -c cc-shell -n __cc_takes_options -l system -d 'Add to the system prompt' -x -a ""
complete -c cc-shell -n __cc_takes_options -l role -d 'Add roles/NAME.md to the system prompt' -x -a '(__cc_list_role)'
complete -c cc-shell -n __cc_takes_options -l bg -d 'Return at once and print a job number'
complete -c cc-shell -n __cc_takes_options -l each -d 'Ask once for each line of stdin. {} stands for the line, in the question and in -f'
complete -c cc-shell -n __cc_takes_options -s j -l jobs -d 'With --each, ask N at a time (default 4)' -x -a ""
complete -c cc-shell -n __cc_takes_options -s 0 -l null -d 'With --each, items are separated by NUL'
complete -c cc-shell -n __cc_takes_options -l tag -d 'With --each, put the item and a tab before each line'
complete -c cc-shell -n __cc_takes_options -s h -l help -d 'Show the options and commands'

complete -c cc-shell -n __cc_operands_are -a /help -d 'Show the options and commands'
complete -c cc-shell -n __cc_operands_are -a /new -d 'Start an empty conversation'
complete -c cc-shell -n __cc_operands_are -a /clear -d 'The same as /new'
complete -c cc-shell -n __cc_operands_are -a /undo -d 'Take the last exchange back; files stay, unless you add --files'
complete -c cc-shell -n __cc_operands_are -a /diff -d 'Show what claude last did to files, or all that it did'
complete -c cc-shell -n '__cc_operands_are /diff' -x -a 'all'
complete -c cc-shell -n __cc_operands_are -a /rewind -d 'Take the last exchange back, and restore its files'
complete -c cc-shell -n __cc_operands_are -a /redo -d 'Put back the files that the last /rewind replaced'
complete -c cc-shell -n __cc_operands_are -a /retry -d 'Ask the last question again in its place; takes -m'
complete -c cc-shell -n __cc_operands_are -a /status -d 'Show the conversation, its cost, the mode and the servers'
complete -c cc-shell -n __cc_operands_are -a /model -d 'Change the model for this shell; default undoes that'
complete -c cc-shell -n '__cc_operands_are /model' -x -a 'sonnet opus haiku'
complete -c cc-shell -n __cc_operands_are -a /mode -d 'Change this shell to default, plan, accept-edits or auto'
complete -c cc-shell -n '__cc_operands_are /mode' -x -a 'default plan accept-edits auto'
complete -c cc-shell -n __cc_operands_are -a /tools -d 'Change the allowed tools for this shell; default undoes that'
complete -c cc-shell -n __cc_operands_are -a /trust -d 'Let the project configuration of this directory load'
complete -c cc-shell -n __cc_operands_are -a /untrust -d 'Stop the project configuration of this directory from loading'
complete -c cc-shell -n __cc_operands_are -a /cost -d 'Show cost and tokens, in all and for each turn'
complete -c cc-shell -n __cc_operands_are -a /last -d 'Show what -l, or --last=N, would send'
complete -c cc-shell -n __cc_operands_are -a /why -d 'Explain the last command'\''s outcome'
complete -c cc-shell -n __cc_operands_are -a /fix -d 'Propose a correction of the last command line'
complete -c cc-shell -n __cc_operands_are -a /code -d 'Print a code block of the last answer'
complete -c cc-shell -n __cc_operands_are -a /copy -d 'Copy that block, or an answer that has none'
complete -c cc-shell -n __cc_operands_are -a /use -d 'Put that block on the command line, unrun'
complete -c cc-shell -n __cc_operands_are -a /log -d 'Show this conversation, with its tool calls'
complete -c cc-shell -n __cc_operands_are -a /chats -d 'List past conversations, or search what was said'
complete -c cc-shell -n __cc_operands_are -a /resume -d 'Go on with a past conversation, or pick one'
complete -c cc-shell -n '__cc_operands_are /resume' -x -a '(__cc_list_chat)'
complete -c cc-shell -n __cc_operands_are -a /rename -d 'Make this conversation a named chat'
complete -c cc-shell -n __cc_operands_are -a /delete -d 'Remove a conversation, after asking'
complete -c cc-shell -n '__cc_operands_are /delete' -x -a '(__cc_list_chat)'
complete -c cc-shell -n __cc_operands_are -a /open -d 'Go on in full-screen claude'
complete -c cc-shell -n __cc_operands_are -a /jobs -d 'List background questions, and claude'\''s background tasks'
complete -c cc-shell -n __cc_operands_are -a /wait -d 'Print the answer of a background question, or of all'
complete -c cc-shell -n __cc_operands_are -a /cancel -d 'Stop a background question or task, by default the newest'
complete -c cc-shell -n __cc_operands_are -a '(__cc_list_own)'
complete -c cc-shell -n 'string match -q "@*" -- (commandline -ct); and __cc_operands >/dev/null' -f -a '(__cc_list_mentions)'
