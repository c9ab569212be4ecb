# Gives the terminal on descriptor 3 the size of the one on stdin. Node and stty know cells only, and programs that
# draw images need the pixels too.
# Usage: perl copy-size.pl [takes-over]

my ($get, $set) = $^O eq "linux" ? (0x5413, 0x5414) : (0x40087468, 0x80087467);
my $size = "\0" x 8;
open(RECORDED, "+<&=", 3) and ioctl(STDIN, $get, $size) and ioctl(RECORDED, $set, $size);

# Node's raw mode leaves output processing on, and the recorded terminal has done that already.
exec "stty", "-opost" if @ARGV;
