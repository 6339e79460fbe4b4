#!/usr/bin/env bash
# Input past each limit is refused by name, within a cap on memory; input just within one is taken.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

# A sanitizer reserves terabytes of address space, so its builds go without the cap. macOS has no such cap.
cap_kb=$((768 * 1024))
[[ $OSTYPE == darwin* ]] || grep -qa '__[at]san_init' "$SPOOR_BUILD/spoor" || ulimit -v "$cap_kb"

# refuses TEXT COMMAND...
refuses() {
    exits 2 "${@:2}"
    has err "$1"
}

# repeat COUNT TEXT: the text so many times, one a line.
repeat() { awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) print text }'; }

dump() { echo '<hierarchy>' && cat && echo '</hierarchy>'; }
path() { printf 'spoor-path 1\napp com.example.chat\n' && cat; }
model() { echo '<app package="a.b"><activity name=".A">' && cat && echo '</activity></app>'; }
node='<node class="a.B" bounds="[0,0][9,9]"'

# Sizes. A sparse file of 64 GB takes no room, and reading it whole would take minutes.
set_size huge.xml $((64 << 30))
ln -s huge.xml huge.path
ln -s huge.xml huge.txt
refuses 'limit of 32' spoor inspect huge.xml
refuses 'limit of 32' spoor inspect - </dev/zero
refuses 'limit of 16' spoor explore a.b -s sim:huge.xml
refuses 'limit of 128' spoor replay huge.path -s sim:
refuses 'limit of 128' spoor run com.example.chat huge.txt -s sim:
refuses 'limit of 128' spoor run com.example.chat /dev/null -s sim: --rc huge.txt
refuses 'limit of 256' spoor import huge.txt

repeat 50000 "$node/>" | dump >wide.xml
exits 0 spoor inspect wide.xml --json
json '.nodes == 50000'
repeat 50001 "$node/>" | dump >wide.xml
refuses '50000 widgets' spoor inspect wide.xml --json

{ repeat 1000 "$node>" && repeat 1000 '</node>'; } | dump >deep.xml
exits 0 spoor inspect deep.xml --json
json '.nodes == 1000'
{ repeat 100000 "$node>" && repeat 100000 '</node>'; } | dump >deep.xml
refuses '1000 levels' spoor inspect deep.xml --json

printf 'type %065536d\n' 0 | path >line.path
refuses 'line.path:3: ' spoor import line.path
has err 'limit of 64'
repeat 200001 back | path >long.path
refuses '200000 steps' spoor import long.path
{ echo 'start data >>' && repeat 200001 'Tap(1,2)'; } >monkey.txt
refuses '200000 steps' spoor import monkey.txt --app a.b

echo back | path >level0.path
for level in {1..17}; do echo "include level$((level - 1))" | path >"level$level.path"; done
exits 0 spoor import level{0..17}.path
exits 0 spoor export level16 --format maestro
refuses '16' spoor export level17 --format maestro

repeat 200000 '<text/>' | model >many.xml
refuses 'limit of 200000' spoor explore a.b -s sim:many.xml
{ repeat 100 '<line>' && repeat 100 '</line>'; } | model >nested.xml
refuses 'limit of 64' spoor explore a.b -s sim:nested.xml
