# Generated from templates/ by `npm run build`.
# shellcheck shell=bash
__cc_completions() {
  local IFS=$' \t\n' word=$2 name
  local -a names=()
  local -a asking=(--no-stdin --file --last --continue --plan --stream --raw --quiet --json --code --schema --command --model --effort --allow --timeout --once --lean --chat --system --role --bg --each --jobs --null --help /help /new /clear /undo /retry /status /model /mode /tools /trust /untrust /cost /last /why /fix /code /copy /use /log /chats /resume /rename /delete /open /jobs /wait /cancel )
  if [[ ${1##*/} != cc-shell ]]; then
    names=("${asking[@]}")
  elif ((COMP_CWORD == 1)); then
    names=(init ask serve doctor bench encode decode --help --version)
  else
    case ${COMP_WORDS[1]} in
      init) names=(zsh bash --cmd --no-keys ) ;;
      ask) names=("${asking[@]}" --join ) ;;
      serve) names=(--port --join ) ;;
      doctor) names=() ;;
      bench) names=(--yes --pairs --model ) ;;
      encode) names=() ;;
      decode) names=() ;;
    esac
  fi
  case $3 in
    -m | --model | /model) names=(sonnet opus haiku) ;;
    -f | --file | --schema) names=() ;;
    --role)
      names=()
      for name in "${XDG_CONFIG_HOME:-$HOME/.config}"/cc-shell/roles/*.md; do
        [[ -f $name ]] && name=${name##*/} && names+=("${name%.md}")
      done
      ;;
    --chat | /resume)
      names=()
      for name in "${XDG_STATE_HOME:-$HOME/.local/state}"/cc-shell/chats/*; do
        [[ -d $name ]] && name=${name##*/} && \printf -v name %b "${name//%/\\x}" && names+=("$name")
      done
      ;;
  esac
  COMPREPLY=()
  for name in "${names[@]}"; do
    [[ $name == "$word"* ]] && \printf -v name %q "$name" && COMPREPLY+=("$name")
  done
  return 0
}

complete -o bashdefault -o default -F __cc_completions cc-shell
