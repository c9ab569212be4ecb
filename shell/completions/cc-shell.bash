# Generated from templates/ by `npm run build`.
# shellcheck shell=bash
# bash 3.2 runs this too, without compopt.
__cc_completions() {
  local IFS=$' \t\n' word typed kind lead="" kept quote name
  local -a words names=()
  COMPREPLY=()
  __cc_split_line "$2"
  word=${words[${#words[@]} - 1]}
  if [[ ${1##*/} != cc-shell ]]; then
    __cc_expect "${words[@]:1}"
  elif ((${#words[@]} == 2)); then
    kind=words names=(setup init ask serve doctor bench encode decode --help --version)
  else
    kind=words
    case ${words[1]} in
      setup) names=(--yes --remove --shell ) ;;
      init) names=(zsh bash bash3 fish --cmd --no-keys ) ;;
      ask) names=(--join ) && __cc_expect "${words[@]:2}" ;;
      serve) names=(--port --join ) ;;
      doctor) names=() ;;
      bench) names=(--yes --pairs --model ) ;;
      encode) names=() ;;
      decode) names=() ;;
    esac
    name=${words[${#words[@]} - 2]}
    [[ ${words[1]} == ask || $name != -* ]] || __cc_expect_value "$name"
  fi
  word=${word:${#lead}}
  case $kind in
    mention | role | chat | command)
      # For a command, a path is a fair guess too. For @, bash would offer hosts.
      [[ $kind == command ]] || \compopt +o bashdefault +o default 2>/dev/null
      while IFS= \read -r name; do names+=("$name"); done <<<"$(__cc_list "$kind" "$word")"
      ;;
  esac
  for name in ${names[@]+"${names[@]}"}; do
    [[ -n $name && ($kind == mention || $name == "$word"*) ]] && __cc_offer "$name"
  done
  [[ $kind == mention && ${#COMPREPLY[@]} == 1 ]] || return 0
  # A second match keeps bash from adding anything after the first.
  [[ ${names[0]} != */ ]] || \compopt -o nospace 2>/dev/null || lead=any
  # After a sole match bash closes an open quote, although the question goes on, or the quote is an apostrophe.
  [[ -z $lead$typed ]] || COMPREPLY+=("${COMPREPLY[0]} ")
  return 0
}

# --- The line ---

# __cc_split_line END: sets `words` to those up to the cursor, without their quoting. COMP_WORDS is of no use, since it
# is cut at each @, = and colon. bash replaces only END: `kept` is the part of the last word before that, and `quote`
# the quote that is open there. After an apostrophe END starts before the word, with the text that is put in `typed`.
__cc_split_line() {
  local line=${COMP_LINE:0:COMP_POINT} index character word="" open="" escaped="" start=0
  local end=$((${#line} - ${#1}))
  words=() kept="" quote="" typed=""
  for ((index = 0; index <= ${#line}; index++)); do
    ((index != end)) || kept=$word quote=$open
    ((index < ${#line})) || break
    character=${line:index:1}
    if [[ -n $escaped ]]; then
      word+=$character escaped=""
    elif [[ $character == \\ && $open != \' ]]; then
      escaped=1
    elif [[ $character == "$open" ]]; then
      open=""
    elif [[ -n $open ]]; then
      word+=$character
    elif [[ $character == [[:space:]] ]]; then
      ((index == start)) || words+=("$word")
      word="" start=$((index + 1))
    elif [[ $character == \" || ($character == \' && ($word != *[[:alnum:]] || $word == -*)) ]]; then
      open=$character
    else
      word+=$character
    fi
  done
  words+=("$word")
  ((end >= start)) || kept="" quote="" typed=${line:end:start-end}
}

# Adds what bash must insert for the word to become `lead` and this name.
__cc_offer() {
  local text=$lead$1 special
  # bash only lists these.
  if [[ $kind == mention && ${COMP_TYPE-} == 63 ]]; then
    text=${1#@} && text=${text//\"/} && special=${text%/}
    COMPREPLY+=("${special##*/}${text:${#special}}")
    return
  fi
  [[ $text == "$kept"* ]] || return 1
  text=${text:${#kept}}
  case $quote in
    \')
      special="'\\''"
      text=${text//\'/"$special"}
      ;;
    \")
      for special in \\ \" \$ \`; do text=${text//"$special"/\\"$special"}; done
      special='"\!"'
      text=${text//!/"$special"}
      ;;
    *) [[ -z $text ]] || \printf -v text %q "$text" ;;
  esac
  # bash takes a final quote for the closing one, even if it is escaped.
  [[ -z $quote || -n $lead || $text != *"$quote" ]] || text+=$quote
  COMPREPLY+=("$typed$text")
}

# --- What belongs at the cursor ---

# __cc_expect WORD...: sets `kind` for the last of these arguments of ask, and `lead` to its start if that must stay.
# What is known without looking at files goes into `names`.
__cc_expect() {
  local place=first command=""
  local -a more=(${names[@]+"${names[@]}"})
  while (($# > 1)); do
    if [[ $1 == -- && $place != question ]]; then
      kind=file names=()
      return
    elif [[ $1 == -* && $place != question ]]; then
      if __cc_expect_value "$1"; then
        (($# > 2)) || return 0
        shift
      fi
    elif [[ $place == first && " /help /new /clear /undo /diff /rewind /redo /retry /status /model /mode /tools /trust /untrust /cost /last /why /fix /code /copy /use /log /chats /resume /rename /delete /open /jobs /wait /cancel " == *" $1 "* ]]; then
      place=argument command=$1
    elif [[ -n $command ]]; then
      place=rest
    else
      place=question
    fi
    shift
  done
  kind=words names=()
  case $place:$1 in
    *[[:space:]]@*) kind=mention lead=${1%[[:space:]]@*} && lead=${1:0:${#lead}+1} ;;
    "$place":@*) kind=mention ;;
    question:*) ;;
    "$place":--*=*) lead=${1%%=*}= && __cc_expect_value "${1%%=*}" ;;
    "$place":-*) names=(${more[@]+"${more[@]}"} --no-stdin --file --last --continue --files --plan --stream --raw --quiet --json --code --schema --command --model --effort --allow --timeout --if --follow --max-cost --once --lean --chat --system --role --bg --each --jobs --null --tag --help ) ;;
    first:/* | first:) kind=command names=(/help /new /clear /undo /diff /rewind /redo /retry /status /model /mode /tools /trust /untrust /cost /last /why /fix /code /copy /use /log /chats /resume /rename /delete /open /jobs /wait /cancel ) ;;
    argument:*)
      case $command in
        /diff) kind=words names=(all) ;;
        /model) kind=words names=(sonnet opus haiku) ;;
        /mode) kind=words names=(default plan accept-edits auto) ;;
        /resume) kind=chat names=() ;;
        /delete) kind=chat names=() ;;
      esac
      ;;
  esac
}

# __cc_expect_value OPTION: the same for its value. Fails if the next word is no value of this one.
__cc_expect_value() {
  local option=$1
  # Of letters run together, the first that takes a value takes the rest.
  while [[ $option == -[nlcqx0h]?* ]]; do option=-${option:2}; done
  case $option in
    -f | --file) kind=file names=() ;;
    --schema) kind=file names=() ;;
    -m | --model) kind=words names=(sonnet opus haiku) ;;
    --effort) kind=words names=(low medium high xhigh max) ;;
    --allow) kind=words names=() ;;
    --timeout) kind=words names=() ;;
    --max-cost) kind=words names=() ;;
    --chat) kind=chat names=() ;;
    --system) kind=words names=() ;;
    --role) kind=role names=() ;;
    -j | --jobs) kind=words names=() ;;
    *) return 1 ;;
  esac
}

# --- Names from the disk ---

# __cc_list KIND WORD: prints one a line. It is for a subshell, where the user's options for globs can be changed.
__cc_list() {
  local path name
  \set +f
  \unset GLOBIGNORE
  \shopt -u failglob dotglob nocaseglob
  \shopt -s nullglob
  case $1 in
    mention) __cc_list_mentions "${2#@}" ;;
    role)
      for path in "${XDG_CONFIG_HOME:-$HOME/.config}"/cc-shell/roles/*.md; do
        name=${path##*/}
        [[ $name == *[[:cntrl:]]* ]] || \printf '%s\n' "${name%.md}"
      done
      ;;
    chat)
      for path in "${XDG_STATE_HOME:-$HOME/.local/state}"/cc-shell/chats/*; do
        name=${path##*/}
        [[ -f $path/turns.jsonl || -f $path/transcript.jsonl ]] && \printf '%b\n' "${name//%/\\x}"
      done
      ;;
    command)
      __cc_list_own "${CLAUDE_CONFIG_DIR:-$HOME/.claude}"
      path=$(\pwd -P 2>/dev/null)
      while __cc_list_own "$path/.claude" && [[ $path == /?* && ! -e $path/.git ]]; do path=${path%/*}; done
      ;;
  esac
}

# __cc_list_own FOLDER: the commands and skills in a folder of claude's. commands/git/sync.md is /git:sync.
__cc_list_own() {
  local path name
  for path in "$1"/commands/{,*/,*/*/,*/*/*/}*.md "$1"/skills/*/SKILL.md; do
    name=${path#"$1"/}
    [[ $name != skills/* ]] || name=${name%/SKILL.md}.md
    name=${name#*/} && name=${name%.md} && name=${name//\//:}
    [[ ! -f $path || $name == *[![:alnum:]_:-]* ]] || \printf '/%s\n' "$name"
  done
  return 0
}

# claude ends a bare mention at a space, and at its last ASCII letter or digit. Other paths need quotes.
__cc_list_mentions() {
  local start=${1#\"} base=./ path closing
  local -a bare=() right=()
  local -i quoted=0
  [[ $1 != \"* ]] || start=${start%\"}
  [[ $start != \~ ]] || { \printf '%s\n' "@$1/" && return 0; }
  case $start in
    /*) base="" ;;
    \~/*) base=$HOME/ ;;
  esac
  local home=${start%"${start#\~/}"}
  for path in "$base${start#"$home"}"*; do
    [[ $path != *[[:cntrl:]]* && $path != */. && $path != */.. ]] || continue
    closing=\"
    [[ ! -d $path ]] || path+=/ closing=""
    path=$home${path#"$base"}
    bare+=("@$path")
    if [[ $1 == \"* || $path == *[[:space:]]* || $path == *[![:alnum:]_/] || $path == *[![:ascii:]] ]]; then
      right+=("@\"$path$closing") quoted+=1
    else
      right+=("@$path")
    fi
  done
  # bash inserts what the matches have in common, which of a mixture would be the @ alone. A menu inserts each whole.
  ((quoted == ${#right[@]})) || [[ ${COMP_TYPE-} == 37 ]] || right=("${bare[@]}")
  \printf '%s\n' "${right[@]}"
}

complete -o bashdefault -o default -F __cc_completions cc-shell
