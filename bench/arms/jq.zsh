# A plain zsh coprocess that runs jq on each line. Usage: jq.zsh CLAUDE_ARGUMENT...
zmodload zsh/datetime
coproc claude "$@"
claude_pid=$!

print ready
while IFS=$'\t' read -r position question; do
  began=$EPOCHREALTIME
  jq -cn --arg text $question '{type: "user", message: {role: "user", content: [{type: "text", text: $text}]}}' >&p
  answer=
  while [[ -z $answer ]]; do
    IFS= read -rp line || exit 1
    answer=$(jq -r 'select(.type == "result") | .result' <<<$line)
  done
  ended=$EPOCHREALTIME
  print -r -- $answer >$BENCH_ANSWER
  print 0 $began $ended
done
kill $claude_pid
wait
