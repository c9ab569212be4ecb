# bats file_tags=thorough
load helpers

# copy_package DIRECTORY: an installed copy, which a test may move or upgrade.
copy_package() {
  mkdir -p "$1"
  cp -R "$REPO"/{bin,dist,shell,package.json} "$1"
  ln -s "$REPO/node_modules" "$1/node_modules"
}

generate_from() { in_sandbox "$1/bin/cc-shell" init "$SHELL_NAME" "${@:2}" >generated; }

@test "the package, Node, claude and the directories may have spaces and quotes in their paths" {
  local odd="$SANDBOX/it's \"o d\" \$(x) \`y\` é*"
  copy_package "$odd/package"
  mkdir -m 700 "$odd/bin" "$odd/run" "$odd/home" "$odd/work"
  mv "$SANDBOX"/bin/{node,claude} "$odd/bin"
  ln -s "../package/bin/cc-shell" "$odd/bin/cc-shell"
  sandbox_export "PATH=$odd/bin:/usr/bin:/bin" "HOME=$odd/home" "XDG_RUNTIME_DIR=$SANDBOX/run/a 'b\" *"
  mkdir "$SANDBOX/run/a 'b\" *"
  for option in "" --no-keys; do
    run_bare_script 'cd "$1"; eval "$(cc-shell init $SHELL_NAME $2)"; echo one | ask; ask %history; cc_close' "$odd/work" "$option"
    assert_output "echo: one" '["one","%history"]'
    assert_stderr ""
    assert_equal "$(claude_cwd)" "$odd/work"
  done
  rmdir "$SANDBOX/run/a 'b\" *"
}

# bats test_tags=zsh
@test "a generated file works when PATH has neither cc-shell nor its Node, and finds another Node when its own is gone" {
  generate_from "$REPO"
  mkdir other
  printf '#!/bin/sh\necho "the wrong Node" >&2; exit 1\n' >other/node
  chmod +x other/node
  run_bare_script 'PATH=$PWD/other:/usr/bin:/bin CLAUDE_BIN=$SANDBOX/bin/claude; . ./generated; ask one; echo two | ask'
  assert_output "echo: one" "echo: two"
  assert_stderr ""

  mkdir old
  mv "$SANDBOX/bin/node" old
  in_sandbox env "PATH=$PWD/old:$SANDBOX_PATH" cc-shell init "$SHELL_NAME" >generated
  mv old/node "$SANDBOX/bin"
  run_bare_script '. ./generated; ask hello'
  assert_output "echo: hello"
  assert_stderr ""
}

# bats test_tags=zsh
@test "a conversation survives an upgrade in place; after a move, ask finds the package on PATH or says what to run" {
  copy_package package
  generate_from package
  run_bare_script <<'EOF'
. ./generated
ask one
cp -R package new && rm -rf package && mv new package
echo two | ask -q
ask %history
EOF
  assert_output "echo: one" "echo: two" '["one","two","%history"]'
  assert_stderr ""

  mv package elsewhere
  run_bare_script 'PATH=$PWD/elsewhere/bin:$PATH; . ./generated; ask hello'
  assert_output "echo: hello"
  assert_stderr ""
  run_bare_script 'PATH=$SANDBOX/bin; . ./generated; echo loaded >&2; ask hello; echo "status $?"; cc_close; echo closed'
  assert_output "status 1" closed
  assert_matches "$stderr" $'^loaded\nask: [^\n]*'"cc-shell init $SHELL_NAME\$"
}

# upgrade_snippets PACKAGE: as a release whose shell code differs, which defines the function `upgraded`.
upgrade_snippets() {
  local file marker='upgraded() { echo upgraded; }' edition=$(<"$1/shell/edition")
  [[ $SHELL_NAME != fish ]] || marker='function upgraded; echo upgraded; end'
  for file in "$1"/shell/cc-shell.{zsh,bash,bash3,fish} "$1/shell/edition"; do
    sed "s/$edition/0123456789abcdef/" "$file" >changed
    [[ $file == */edition ]] || echo "$marker" >>changed
    mv changed "$file"
  done
}

# bats test_tags=all-shells
@test "after an upgrade a saved copy loads the current snippet, with its options, and starts no Node for that" {
  copy_package package
  generate_from package --cmd ai --no-keys
  upgrade_snippets package
  run_bare_script 'PATH=/nowhere; source ./generated; upgraded; type ask >/dev/null'
  assert_output upgraded
  RC_LOAD='source ./generated' start_terminal
  run_command "ai one" 0
  assert_screen '^echo: one$'
  run_command "? two"
  refute_screen 'echo: two'
}

# bats test_tags=all-shells,old-shells
@test "an open shell loads the current snippet at its next question, and keeps its conversation and last command" {
  copy_package package
  generate_from package
  RC_LOAD='source ./generated' RC_AFTER=CC_SHELL_CONTEXT=never start_terminal
  run_command "ask one" 0
  run_command "ls missing"
  upgrade_snippets package
  run_command "ask /last" 0
  assert_screen 'shell: ls missing$'
  run_command "upgraded; ask %history" 0
  assert_screen '^upgraded$'
  assert_screen '^\["one","%history"\]$'
}

# bats test_tags=zsh,bash,fish
@test "an upgrade in an open shell keeps the user's own wrapper of ask" {
  copy_package package
  generate_from package
  local wrapper="alias ask='ask -m opus'"
  [[ $SHELL_NAME != fish ]] || wrapper='functions -c ask plain; function ask; plain -m opus $argv; end'
  RC_LOAD='source ./generated' RC_AFTER=$wrapper start_terminal
  upgrade_snippets package
  run_command "ask one; upgraded" 0
  run_command "ask %model" 0
  assert_screen '^claude-opus'
}

# bats test_tags=zsh
@test "an upgrade waits for a side question that a program has asked over the socket" {
  copy_package package
  generate_from package
  cat >program.cjs <<'EOF'
const socket = require("node:net").connect(process.env.CC_SHELL_SOCKET);
socket.write(JSON.stringify({ id: 1, question: `%wait ${process.cwd()}/gate`, args: ["--once"] }) + "\n");
require("node:readline").createInterface(socket).on("line", (line) => {
  const { type, text } = JSON.parse(line);
  if (type === "done") console.log(text), socket.destroy();
});
EOF
  run_bare_script <<'EOF'
. ./generated
ask one
node program.cjs &
until [ -e gate.waiting ]; do sleep 0.02; done
cp -R package new && rm -rf package && mv new package
ask two
touch gate
wait
EOF
  assert_output "echo: one" "echo: two" released
}

# pnpm_adds LAYOUT VERSION: as pnpm 10 or 11 installs globally. Its helper writes the version to $SANDBOX/ran.
pnpm_adds() {
  local package=$PWD/pnpm/store/links/$2/node_modules/cc-shell project=$PWD/pnpm/global/v11/hash
  [[ $1 != 10 ]] || project=$PWD/pnpm/global/5 package=$PWD/pnpm/global/5/.pnpm/cc-shell@$2/node_modules/cc-shell
  copy_package "$package"
  echo "require('fs').writeFileSync('$SANDBOX/ran', '$2');" >>"$package/dist/helper.js"
  mkdir -p "$project/node_modules"
  ln -sfn "$package" "$project/node_modules/cc-shell"
  [[ $1 == 10 ]] || package=$project/node_modules/cc-shell
  printf '#!/bin/sh\nexec /bin/sh "%s/bin/cc-shell" "$@"\n' "$package" >"$SANDBOX/bin/cc-shell"
  chmod +x "$SANDBOX/bin/cc-shell"
}

# bats test_tags=zsh
@test "after an upgrade by pnpm, which keeps the old version, a generated file and an open shell run the new one" {
  local layout file
  for layout in 10 11; do
    rm -rf pnpm upgraded
    pnpm_adds "$layout" old
    in_sandbox cc-shell init "$SHELL_NAME" >plain
    in_sandbox cc-shell init "$SHELL_NAME" --no-keys >with-option
    script_is_bare=1 start_script '. ./plain; ask one; until [ -e upgraded ]; do sleep 0.05; done; ask %history'
    wait_for_stdout one
    pnpm_adds "$layout" new
    touch upgraded
    finish_script
    assert_output "echo: one" '["one","%history"]'
    assert_equal "$(<"$SANDBOX/ran")" new
    for file in plain with-option; do
      rm "$SANDBOX/ran"
      run_bare_script ". ./$file; ask hello"
      assert_output "echo: hello"
      assert_equal "$(<"$SANDBOX/ran")" new
    done
  done
}

# bats test_tags=zsh
@test "a file from a release with another protocol says how to generate it again" {
  generate_from "$REPO"
  sed -E 's/([ "])version=[0-9]+/\1version=0/' generated >outdated
  not cmp -s generated outdated
  run_bare_script '. ./outdated; ask hello'
  refute_equal "$status" 0
  assert_output ""
  assert_contains "$stderr" "cc-shell init"
  assert_equal "$(api_request_count)" 0
}

# bats test_tags=zsh
@test "the plugin entry loads a built copy, or else the installed package, or says what to run" {
  run_bare_script 'PATH=$SANDBOX/bin:/usr/bin:/bin; () { source $REPO/shell/cc-shell.plugin.zsh }; ask hello'
  assert_output "echo: hello"
  assert_stderr ""

  mkdir clone
  cp -R "$REPO/shell" clone
  run_bare_script 'source clone/shell/cc-shell.plugin.zsh; ask hello'
  assert_output "echo: hello"
  run_bare_script 'path=(); source clone/shell/cc-shell.plugin.zsh; echo "went on"'
  assert_output "went on"
  assert_contains "$stderr" "npm install"
}
