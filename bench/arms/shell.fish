# `ask` in fish; see ../driver.mjs, which does the timing since fish has no clock.
cc-shell init fish | source
echo ready
while read -l --delimiter \t position question
    switch $position
        case plain
            ask $question
        case open
            cc_open
        case node
            node -e 0
    end >$BENCH_ANSWER </dev/null
    echo $status
end
cc_close
