# shellcheck shell=bash
# Where the programs and plugins that tests use are; empty for one that is not installed. Needs REPO.

# first_existing VARIABLE PATH...: keeps a value that the variable has already.
first_existing() {
  local path
  for path in "${!1:-}" "${@:2}" ""; do
    [[ -e $path ]] && break
  done
  export "$1=$path"
}

find_test_tools() {
  local brew=${HOMEBREW_PREFIX:-/opt/homebrew} node nodes=''
  for node in "$REPO"/.cache/node-*/bin/node; do [[ ! -x $node ]] || nodes+=${nodes:+:}$node; done
  export TEST_NODES=$nodes
  first_existing TEST_TMUX "${TEST_TMUX:-$(type -P tmux)}"
  first_existing TEST_STARSHIP "$REPO/.cache/starship/bin/starship" "${TEST_STARSHIP-$(type -P starship)}"
  first_existing TEST_ZELLIJ "$REPO/.cache/zellij/bin/zellij" "${TEST_ZELLIJ-$(type -P zellij)}"
  first_existing TEST_FZF_KEYS /usr/share/doc/fzf/examples {/usr/local,"$brew"}/opt/fzf/shell /usr/share/fzf{/shell,}
  # Slim images leave out the files under /usr/share/doc.
  [[ -e $TEST_FZF_KEYS/key-bindings.zsh ]] || TEST_FZF_KEYS=
  first_existing TEST_ZSH_AUTOSUGGESTIONS {/usr,/usr/local,"$brew"}/share/zsh-autosuggestions/zsh-autosuggestions.zsh
  first_existing TEST_ZSH_SYNTAX_HIGHLIGHTING \
    {/usr,/usr/local,"$brew"}/share/zsh-syntax-highlighting/zsh-syntax-highlighting.zsh
}

find_test_tools
