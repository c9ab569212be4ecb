#!/usr/bin/perl
# Usage: in-session.pl SECONDS PID_FILE COMMAND...
# Runs COMMAND with no terminal and default signal handling, however the tests were started, and kills its process
# group at the deadline (status 199). Perl, because macOS has neither setsid nor timeout, and Node is slow to start.
use strict;
use POSIX ();

my ($seconds, $pid_file, @command) = @ARGV;
my $pid = fork() // die "fork: $!";
if ($pid == 0) {
  POSIX::setsid();
  $SIG{$_} = 'DEFAULT' for qw(HUP INT QUIT PIPE TERM TSTP TTIN TTOU);
  open(my $file, '>', $pid_file) or die "$pid_file: $!";
  print $file "$$\n";
  close $file;
  exec { $command[0] } @command or die "$command[0]: $!";
}
$SIG{ALRM} = sub { kill 'KILL', -$pid; exit 199 };
$SIG{INT} = $SIG{TERM} = sub { kill 'KILL', -$pid; exit 137 };
alarm $seconds;
waitpid $pid, 0;
exit($? & 127 ? 128 + ($? & 127) : $? >> 8);
