# Becomes the recorded shell, with the very arguments and variables that the terminal gave the first one. sh can set
# neither a program's own name nor every variable. src/recorder/pty.ts numbers them, and each character is a byte.
# Usage: perl start-recorded.pl PROGRAM

sub numbered {
  my ($prefix, @texts) = @_;
  while (defined(my $text = $ENV{ $prefix . @texts })) {
    utf8::decode($text);
    utf8::downgrade($text);
    push @texts, $text;
  }
  return @texts;
}

my @arguments = numbered("ARGUMENT_");
%ENV = map { /^([^=]+)=(.*)/s } numbered("VARIABLE_");
exec { $ARGV[0] } @arguments;
die "$ARGV[0]: $!\n";
