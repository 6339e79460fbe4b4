#!/usr/bin/env bash
# What bootstrap says and asks for on a machine that lacks things. Its apt-get is a stub that stops it from building.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

mkdir bin
ln -s "$(command -v cat)" "$(command -v dirname)" "$(command -v env)" "$(command -v getconf)" bin
stub() { printf '#!/bin/sh\n%s\n' "$2" >"bin/$1" && chmod +x "bin/$1"; }
bootstrap() { PATH=$PWD/bin /bin/sh "$SPOOR_SOURCE/bootstrap" "$@"; }

exits 2 bootstrap
has err 'usage: ./bootstrap demo|check'

stub make true
stub uname 'echo Linux'
stub pkg-config "[ \$2 != jansson ]"
exits 2 bootstrap demo
has err 'Debian packages, then run me again: gcc autoconf automake libjansson-dev'
lacks err tmux

stub uname 'echo Darwin'
exits 2 bootstrap demo
has err 'install Homebrew'

# Apple's curses answers to pkg-config, and its bash is 3.2.
mkdir -p brew/opt/{curl,sqlite}
stub brew "[ \$1 = --prefix ] && echo '$PWD/brew' || { echo brew \"\$@\"; false; }"
stub cc true
stub bash false
exits 1 bootstrap check
has out 'brew install autoconf automake jansson ncurses readline bash jq'
rm bin/{brew,cc,bash}
stub uname 'echo Linux'

stub apt-get "echo apt-get \"\$@\"; [ \$1 = update ]"
stub id 'echo 1000'
exits 2 bootstrap check
has err 'have root run: apt-get install gcc'

stub sudo "echo sudo; exec \"\$@\""
exits 1 bootstrap check
has out 'bootstrap: installing gcc autoconf automake libjansson-dev'
has out sudo
grep -q '^apt-get install .* tmux' out || fail "tmux was not asked for"

stub id 'echo 0'
exits 1 bootstrap demo
has out 'apt-get install'
lacks out sudo
