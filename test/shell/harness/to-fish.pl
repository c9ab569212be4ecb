# For perl -p. A line of plain words is left as it was typed.
next if /^\? /;
my $start = qr/(?:^|(?<=;))\s*\K/;
my $quoted = qr/'[^']*'(*SKIP)(*FAIL)/;
my $word = qr/(?:'[^']*'|"[^"]*"|\$\([^)]*\)|[^\s;])*/;
s/eval "\$\((cc-shell init [^)]*)\)"/$1 | source/g;
s/$quoted|\$\?/\$status/g;
s/$quoted|\$\(</\$(cat /g;
s/$quoted|\(exit (\d+)\)/sh -c "exit $1"/g;
s/$quoted|\$([12])\b/\$argv[$1]/g;
s/$quoted|\$\$/\$fish_pid/g;
s/$quoted|${start}unset /set -e /g;
s/$quoted|${start}(\w+)\(\) \{/function $1;/g;
s/$quoted|${start}until /while not /g;
s/$quoted|${start}do //g;
s/$quoted|${start}\{ /begin; /g;
s/$quoted|${start}(?:done\b|\})/end/g;
s{$quoted|${start}((?:\w+=$word ?)+)(?=;|$)}{
  my $assignments = $1;
  join "; ", map { /(\w+)=(.*)/ && "set -g $1 " . (length $2 ? $2 : '""') } $assignments =~ /\w+=$word/g
}ge;
