load helpers

USE='eval "$(cc-shell init $SHELL_NAME)"; ask one; echo two | ask; ask --nonsense; cc_close; cc_open; ask three'

# unchanged SET_UP LIST CODE...: each CODE prints the same before loading as after loading and use. LIST's two
# outputs are left in listed-before and listed-after.
unchanged() {
  local code show='' index=0
  for code in "${@:3}"; do show+="echo '--- $((++index))'; $code"$'\n'; done
  run_bare_script "$1"$'\n'"{ $show} >before; $2 >listed-before"$'\n'"$USE"$'\n'"$2 >listed-after; { $show} >after"
  assert_output "echo: one" "echo: two" "echo: three"
  diff -U 100 before after
}

newly_listed() { grep -vxFf listed-before listed-after; }

# bats test_tags=zsh,bash,bash3,old-shells
@test "no job, descriptor, trap or ignored signal appears, and no name but the documented ones and those with our prefix" {
  local names='compgen -v -A function'
  [[ $SHELL_NAME == bash ]] || names='print -l ${(k)parameters} ${(k)functions}'
  unchanged 'true | true; : $RANDOM' "$names" 'jobs -l' 'ls /dev/fd' trap 'perl -e "print grep(\$SIG{\$_}, sort keys %SIG)"'
  assert_equal "$(newly_listed | grep -Ev '^(__cc_|sysparams$)' | LC_ALL=C sort | xargs)" \
    "CC_PID CC_SHELL_SOCKET REPLY ask cc_close cc_open"
}
# bats test_tags=old-shells
@test "a wrapper for a program that we use too stays in force and we do not run it, and \$! stays the user's" {
  local name
  mkdir wrappers
  for name in rm mkdir mkfifo; do printf '#!/bin/sh\necho wrapped\n' >"wrappers/$name"; done
  chmod +x wrappers/*
  run_script <<'EOF'
PATH=$PWD/wrappers:$PATH
true & job=$!; ask one; echo piped | ask; [ $! = $job ] && echo kept
trap : INT; ask two; rm; mkdir; mkfifo; ask three; cc_close; rm
EOF
  assert_output "echo: one" "echo: piped" kept "echo: two" wrapped wrapped wrapped "echo: three" wrapped
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "the user's traps, options, arguments, IFS and OPTIND stay, and even allexport exports only the socket's path" {
  unchanged 'trap ": mine" INT PIPE TERM HUP EXIT CHLD USR1; set -- a b; IFS=:; OPTIND=2; set -f; set -a' env \
    trap 'set +o; umask; [ -n "$ZSH_VERSION" ] || shopt' 'echo "$# $1 $IFS $OPTIND $PWD $OLDPWD"'
  assert_equal "$(newly_listed | grep -Ev '^(REPLY|CC_PID|_)=' | cut -d = -f 1 | xargs)" CC_SHELL_SOCKET
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "the helper holds nothing that the shell had open when it loaded, and no ERR or EXIT trap is set off" {
  run_bare_script <<'EOF'
mkfifo pipe
cat pipe & reader=$!
exec 5>pipe
[ -n "$ZSH_VERSION" ] || set -E
trap 'echo ERR >>traps' ERR
trap 'echo EXIT >>traps' EXIT
eval "$(cc-shell init $SHELL_NAME)"; ask one
exec 5>&-
wait $reader && echo "end of file"
echo two | ask; cc_close; ask three
EOF
  assert_output "echo: one" "end of file" "echo: two" "echo: three"
  assert_equal "$(<traps)" EXIT
}

# bats test_tags=old-shells
@test "a hundred questions and some restarts leave the shell with no more descriptors" {
  run_script <<'EOF'
count() { local fd open=0; for fd in {3..255}; do [[ -e /dev/fd/$fd ]] && open=$((open + 1)); done; echo $open; }
ask one >/dev/null; count
for n in {1..50}; do ask $n; ask <<<$n; done >/dev/null; count
for n in 1 2 3; do cc_close; ask $n; done >/dev/null; count
EOF
  assert_output "${lines[0]}" "${lines[0]}" "${lines[0]}"
}

define_coprocess() {
  START='coproc cat' TALK='talk() { print -p $1; read -p line; echo $line; }'
  [[ $SHELL_NAME == zsh ]] || TALK='talk() { echo $1 >&"${COPROC[1]}"; read -u "${COPROC[0]}" line; echo $line; }'
}

# bats test_tags=old-shells
@test "a coprocess that the user starts later works, and does not end ours" {
  define_coprocess
  run_script "$TALK; ask one; $START"$'\ntalk a; ask two; talk b; ask %history; cc_close; ask three; talk c'
  assert_output "echo: one" a "echo: two" b '["one","two","%history"]' "echo: three" c
  assert_stderr ""
}

# bats test_tags=old-shells
@test "a coprocess that the user started before loading goes on working" {
  define_coprocess
  run_bare_script "$TALK; $START"$'\ntalk a; eval "$(cc-shell init $SHELL_NAME)"; talk b; ask one; talk c'
  assert_output a b "echo: one" c
  assert_stderr ""
}

# bats test_tags=zsh
@test "in zsh, print -p does not reach our coprocess" {
  run_script 'ask one; print -p close; ask %history'
  assert_output "echo: one" '["one","%history"]'
  assert_contains "$stderr" "no coprocess"
}

# bats test_tags=zsh,bash,bash3,old-shells
@test "at a prompt there is no job message, and the user's first job is number 1" {
  start_terminal
  assert_equal "$(screen_text | grep .)" "[0]>"
  run_command 'ask one; cc_close; cc_open; jobs; wait' 0
  assert_equal "$(screen_below_first_prompt)" $'echo: one\n[0]>'
  run_command 'true &'
  assert_screen '^\[1\] [0-9]+$'
}

# bats test_tags=zsh,bash,bash3
@test "under set -e a failed question sets off the ERR trap, as any command does" {
  run_script 'set -e; trap "echo trapped" ERR; ask --nonsense; echo went-on'
  assert_status 2
  assert_output trapped
}

@test "at a prompt, the user's ERR trap runs once for a failed command, and never for our hooks" {
  RC_BEFORE="trap 'echo trapped >>traps' ERR" start_terminal
  run_command false 1
  run_command true 0
  assert_equal "$(<traps)" trapped
}
