# bats file_tags=thorough,all-shells
load helpers

declare -gA ENTRY=([zsh]=cc-shell.plugin.zsh [bash]=cc-shell.plugin.sh [fish]=conf.d/cc-shell.fish)

@test "the entry for plugin managers loads a built copy, or else the installed package, and without either the shell goes on" {
  local entry=${ENTRY[$SHELL_NAME]}
  mkdir clone
  cp -R "$REPO"/{shell,conf.d,cc-shell.plugin.*} clone
  run_bare_script "source clone/$entry; ask installed"
  assert_output "echo: installed"

  sandbox_export "PATH=$SANDBOX/bin:/usr/bin:/bin"
  run_bare_script "source \$REPO/$entry; cd ..; ask built"
  assert_output "echo: built"
  assert_stderr ""

  RC_LOAD="source $PWD/clone/$entry" start_terminal
  assert_screen '^cc-shell: this plugin'
}
