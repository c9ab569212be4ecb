# Runs an interactive shell on a terminal, with ../startup.sh as its rc file. Prints what the shell reports there.
# Usage: terminal.zsh ROUNDS COMMAND...      In each round it types a line, key by key, erases it and runs `mark`.
zmodload zsh/zpty
rounds=$1
shift

await() {
  zpty -r shell screen "*$1" || { print -ru2 -- "the shell ended: $screen" && exit 1 }
}

print_report() {
  await '\[report *\]*ready> '
  print -r -- ${${screen##*\[report }%%\]*}
}

zpty -e shell exec ${(q)@}
print_report
repeat $rounds; do
  for key in ${(s::):-ask what is this}; do
    zpty -w -n shell $key
    await $key
  done
  zpty -w -n shell $'\C-umark\r'
  print_report
done
zpty -w -n shell $'exit\r'
zpty -r shell >/dev/null
exit 0
