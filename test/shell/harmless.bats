# bats file_tags=old-bash,old-zsh
load helpers

USE='eval "$(cc-shell init $SHELL_NAME)"; ask one; echo two | ask; ask --nonsense; cc_close; cc_open; ask three'

# unchanged CODE [SET_UP]: CODE prints the same before loading as after loading and use.
unchanged() {
  run_bare_script "${2:-}"$'\n'"{ $1; } >before"$'\n'"$USE"$'\n'"{ $1; } >after"
  assert_output "echo: one" "echo: two" "echo: three"
  diff before after
}

@test "no job appears" { unchanged 'jobs -l'; }
@test "no descriptor reaches the user's programs" { unchanged 'ls /dev/fd'; }
@test "a wrapper for a program that we use too stays in force, and we do not run it" {
  local name
  mkdir wrappers
  for name in rm mkdir mkfifo; do printf '#!/bin/sh\necho wrapped\n' >"wrappers/$name"; done
  chmod +x wrappers/*
  run_script 'PATH=$PWD/wrappers:$PATH; ask one; trap : INT; ask two; rm; mkdir; mkfifo; ask three; cc_close; rm'
  assert_output "echo: one" "echo: two" wrapped wrapped wrapped "echo: three" wrapped
}

@test "no trap appears" { unchanged trap; }
@test "the user's traps stay" { unchanged trap 'trap ": mine" INT PIPE TERM HUP EXIT CHLD USR1'; }
@test "no option changes" { unchanged 'set +o; umask; [ -n "$ZSH_VERSION" ] || shopt' 'set -f; set -a'; }
@test "the arguments, IFS and OPTIND stay" { unchanged 'echo "$# $1 $IFS $OPTIND $PWD $OLDPWD"' 'set -- a b; IFS=:; OPTIND=2'; }
@test "the user's programs ignore no signal" { unchanged 'perl -e "print grep(\$SIG{\$_}, sort keys %SIG)"'; }

@test "no variable or function appears but the documented ones and those with our prefix" {
  local names='compgen -v -A function'
  [[ $SHELL_NAME == bash ]] || names='print -l ${(k)parameters} ${(k)functions}'
  run_bare_script "true | true; : \$RANDOM; $names >before; $USE; $names >after"
  assert_equal "$(grep -vxFf before after | grep -Ev '^(__cc_|sysparams$)' | LC_ALL=C sort | xargs)" \
    "CC_PID CC_SHELL_SOCKET REPLY ask cc_close cc_open"
}

@test "only the socket's path is exported, even under allexport" {
  run_bare_script "set -a; env >before; $USE; env >after"
  assert_equal "$(grep -vxFf before after | grep -Ev '^(REPLY|CC_PID|_)=' | cut -d = -f 1 | xargs)" CC_SHELL_SOCKET
}

@test "a question leaves the pid of the user's last background job" {
  run_script 'true & job=$!; ask one; echo two | ask; [ $! = $job ] && echo kept'
  assert_output "echo: one" "echo: two" kept
}

@test "a question does not set off the user's ERR or EXIT trap" {
  run_bare_script <<'EOF'
[ -n "$ZSH_VERSION" ] || set -E
trap 'echo ERR >>traps' ERR
trap 'echo EXIT >>traps' EXIT
eval "$(cc-shell init $SHELL_NAME)"
ask one; echo two | ask; cc_close; ask three
EOF
  assert_equal "$(<traps)" EXIT
}

@test "the helper holds nothing that the shell had open when it loaded" {
  run_bare_script <<'EOF'
mkfifo pipe
cat pipe & reader=$!
exec 5>pipe
eval "$(cc-shell init $SHELL_NAME)"; ask one
exec 5>&-
wait $reader && echo "end of file"
EOF
  assert_output "echo: one" "end of file"
}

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

@test "a coprocess that the user starts later works, and does not end ours" {
  define_coprocess
  run_script "$TALK; ask one; $START"$'\ntalk a; ask two; talk b; ask %history; cc_close; ask three; talk c'
  assert_output "echo: one" a "echo: two" b '["one","two","%history"]' "echo: three" c
  assert_stderr ""
}

@test "a coprocess that the user started before loading goes on working" {
  define_coprocess
  run_bare_script "$TALK; $START"$'\ntalk a; eval "$(cc-shell init $SHELL_NAME)"; talk b; ask one; talk c'
  assert_output a b "echo: one" c
  assert_stderr ""
}

@test "in zsh, print -p does not reach our coprocess" {
  only_in zsh
  run_script 'ask one; print -p close; ask %history'
  assert_output "echo: one" '["one","%history"]'
  assert_contains "$stderr" "no coprocess"
}

@test "at a prompt there is no job message, and the user's first job is number 1" {
  start_terminal
  assert_equal "$(screen_text | grep .)" "[0]>"
  run_command 'ask one; cc_close; cc_open; jobs; wait' 0
  assert_equal "$(screen_below_first_prompt)" $'echo: one\n[0]>'
  run_command 'true &'
  assert_screen '^\[1\] [0-9]+$'
}
