#!/bin/sh
# Sets up the README's scene in the current directory, with its programs in ~/bin. The machine may well have zlib, and
# nobody has its password, so the compiler and sudo are played.
set -e
git init -q -b main .
printf 'pack: pack.c\n\tcc -o pack pack.c -lz\n' >Makefile
echo '#include <zlib.h>' >pack.c
git add .
git -c user.name=test -c user.email=test@example.com commit -q -m 'Begin pack'

mkdir -p ~/bin
cat >~/bin/cc <<'EOF'
#!/bin/sh
[ -f ~/zlib.h ] && exec touch pack
echo 'pack.c:1:10: fatal error: zlib.h: No such file or directory' >&2
exit 1
EOF
cat >~/bin/sudo <<'EOF'
#!/bin/sh
stty -echo </dev/tty || exit 1
printf '[sudo] password: '
read -r password </dev/tty
stty echo </dev/tty
echo
[ "$password" = open-sesame ] && touch ~/zlib.h && echo "Setting up $3 ..."
EOF
chmod +x ~/bin/cc ~/bin/sudo
