#!/bin/sh
# Prints the path of a real Node that is new enough, or else says on stderr why there is none.
# A version manager's shim picks a Node by the directory, and may stay on as its parent, so it is only asked the way.
# Usage: find-node.sh NODE [DIRECTORY...]
given=$1 dist=${0%/*}/../dist complaint=''
shift
case $dist in /*) ;; *) dist=$PWD/$dist ;; esac
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS CDPATH

# Usage: try NODE DIRECTORY...
try() {
  node=$1 tried=:
  shift
  case $node in /*) ;; *) node=$PWD/$node ;; esac
  for directory; do
    case $tried in *:"$directory":*) continue ;; esac
    tried=$tried$directory:
    [ -d "$directory" ] || continue
    said=$({ cd -- "$directory" && "$node" "$dist/node-path.js" "$node" "${LD_LIBRARY_PATH-}:${LD_PRELOAD-}"; } 2>&1 </dev/null)
    case $said in
      *"<node>"*"</node>"*) said=${said##*"<node>"} && printf '%s\n' "${said%"</node>"*}" && exit ;;
      *"cc-shell: "*) complaint="cc-shell: ${said##*"cc-shell: "}" ;;
      *) complaint=${complaint:-"cc-shell: $node could not run Node${said:+: $said}"} ;;
    esac
  done
}

try "$given" "$@" "${HOME-}" /
# shellcheck disable=SC3013 # -ef is in every sh that Linux and macOS have
on_path=$(command -v node) && ! [ "$on_path" -ef "$given" ] && try "$on_path" "$@" "${HOME-}" /
printf '%s\n' "$complaint" >&2
exit 1
