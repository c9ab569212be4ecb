# Runs a program under this same pid, with no terminal. Terminal.app and iTerm2 ask before they close a window whose
# terminal has more on it than the shell. macOS has no setsid command, and the one of Linux may fork.
# Usage: perl -t leave-terminal.pl PROGRAM ARGUMENT...      With -t, perl ignores PERL5OPT and PERL5LIB.

eval {
  require POSIX;
  # The leader of a process group cannot start a session, and an interactive bash has made us one.
  setpgrp(0, getpgrp(getppid()));
  POSIX::setsid();
};
exec { $ARGV[0] } @ARGV;
