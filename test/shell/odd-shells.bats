# bats file_tags=thorough,old-shells
load helpers

# Quoted and qualified, so that the options and aliases under test bear on the product and not on these lines.
SCENARIO='
\builtin eval "${snippet}"
ask one
\builtin printf "%s\n" two | ask
\builtin printf "%s\n" "${REPLY+set} $(ask %history)"
cc_close
\builtin printf "%s\n" "went on"'

works_after() {
  run_bare_script $'snippet=$(cc-shell init $SHELL_NAME)\n'"$1$SCENARIO"
  assert_output "echo: one" "echo: two" 'set ["one","two","%history"]' "went on"
  assert_stderr ""
}

NAMES='cat read printf print echo kill rm mkdir mkfifo trap test sleep unset export cd exec set'

@test "it works under strict options, an odd IFS and read-only common names" {
  works_after 'readonly text size kind next cat line fd name directory shell node helper
set -euo pipefail -o noclobber -o noglob; IFS=0a/.'
}

@test "it works under hostile aliases, and one named ask gives way" {
  works_after "[ -n \"\$ZSH_VERSION\" ] || shopt -s expand_aliases
for name in $NAMES local typeset return command builtin eval ask; do alias \$name='\\echo hijacked;'; done"
}

@test "it works under hostile functions" {
  works_after "for name in $NAMES; do eval \"function \$name { builtin echo hijacked \$name >&2; }\"; done"
}

@test "the answer stays text when REPLY was declared a number or an array" {
  run_script <<'EOF'
( typeset -i REPLY; ask '%say "a[$(touch ran)]"' >/dev/null; printf '%s\n' "$REPLY" )
( REPLY=(a b); ask hello >/dev/null; printf '%s\n' "$REPLY" )
EOF
  not test -e ran
  assert_output 'a[$(touch ran)]' "echo: hello"
  assert_stderr ""
}

@test "it works with only claude on PATH, an empty IFS and a short TMOUT, whatever NODE_OPTIONS, BASH_ENV and ZDOTDIR hold" {
  echo 'exit 1' >.zshenv
  printf '#!/bin/sh\nunset NODE_OPTIONS BASH_ENV; exec claude "$@"\n' >wrapper
  chmod +x wrapper
  works_after 'mkdir only; ln -s "$SANDBOX/bin/claude" only; PATH=$PWD/only; IFS=; TMOUT=1
export NODE_OPTIONS=--require=/no/such/file BASH_ENV=$PWD/.zshenv ZDOTDIR=$PWD CLAUDE_BIN=$PWD/wrapper'
}

# bats test_tags=zsh
@test "it works under global aliases and in zsh's emulations" {
  works_after "alias -g -- -r=hijacked -t=hijacked 0=hijacked /dev/null=hijacked"
  works_after 'emulate sh'
  works_after 'emulate ksh'
}

# bats test_tags=bash
@test "it works in bash's posix mode" {
  works_after 'set -o posix'
}

# bats test_tags=bash
@test "it works, and prints no environment, under bash's keyword option" {
  works_after 'set -k'
}

# bats test_tags=thorough
@test "it works with each option flipped in turn" {
  cat >flip.zsh <<'EOF'
flips=()
for option in ${(ko)options}; do
  # Under csh_junkie_quotes the snippet cannot be parsed, as the docs say.
  [[ $option == (cshjunkiequotes|exec|interactive|monitor|onecmd|privileged|restricted|shinstdin|singlecommand|sourcetrace|stdin|verbose|xtrace|zle) ]] && continue
  if [[ -o $option ]]; then flips+=("unsetopt $option"); else flips+=("setopt $option"); fi
done
EOF
  cat >flip.bash <<'EOF'
mapfile -t flips < <({ set +o; shopt -p; } | grep -Ev ' (history|noexec|onecmd|verbose|xtrace|login_shell|restricted_shell|compat[0-9]+)$' |
  sed -e 's/ -o / +o /;t' -e 's/ +o / -o /;t' -e 's/ -s / -u /;t' -e 's/ -u / -s /')
EOF
  TEST_DEADLINE=$((TEST_DEADLINE * 4)) run_script <<'EOF'
. ./flip.$SHELL_NAME
snippet=$(cc-shell init $SHELL_NAME)
cc_open
for flip in "${flips[@]}"; do
  got=$( { eval "$flip"; eval "${snippet}"; ask -q 'é *' 'a  b'; ask <<<'piped'; printf '%s' "${REPLY}"; } 2>&1 )
  [ "$got" = $'echo: é * a  b\necho: piped\necho: piped' ] || echo "$flip: $got"
done
echo "${#flips[@]} flips"
EOF
  assert_matches "$output" '^[0-9]{2,} flips$'
}
