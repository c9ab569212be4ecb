# Runs a command on a terminal: stdin is its keyboard and stdout its screen. The end of stdin hangs up.
# Usage: pty.zsh DIRECTORY COMMAND...
zmodload zsh/zpty zsh/zselect zsh/system
cd $1 || exit
shift
zpty -e shell "stty columns 120 rows 40; exec ${(j: :)${(q)@}}"
terminal=$REPLY

while zselect -A readable -r 0 $terminal; do
  if [[ -n $readable[0] ]]; then sysread -i 0 -o $terminal || break; fi
  if [[ -n $readable[$terminal] ]]; then sysread -i $terminal -o 1 || break; fi
done
zpty -d shell
