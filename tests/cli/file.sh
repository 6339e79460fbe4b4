#!/bin/bash
# `file` puts a file on the phone and picks it, is recorded, and replays.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

cat >m.xml <<'END'
<app package="com.e"><option name="b" value="1"/><var name="got"/><activity name=".M"><text text="Got {got}"/>
<button text="Attach"><picker if="b == 1"><set var="got" value="{event.text}"/></picker></button></activity></app>
END
mkdir docs
echo 1 >'docs/my "tax" 2024.pdf'
echo 2 >other.txt
script() { printf '%s\n' "$@" >steps; }

script 'tap text=Attach' 'file other.txt' 'expect text="Got other.txt"' \
    'tap text=Attach' 'file "docs/my \"tax\" 2024.pdf"' 'expect text="Got my \"tax\" 2024.pdf"' 'save attach'
exits 0 spoor run com.e steps -s sim:m.xml
exits 0 spoor replay attach -s sim:m.xml,faults=all,seed=2 --times 5

# A path from elsewhere reads no file unasked, and a picker that has gone is a divergence.
exits 0 spoor export attach -o attach.path
has attach.path 'file other.txt'
spoor replay attach.path -s sim:m.xml --library other.db >out 2>err && fail "it read the file unasked"
has err 'reads the file other.txt'
script 'tap text=Attach' 'file other.txt' 'save short'
exits 0 spoor run com.e steps -s sim:m.xml
exits 4 spoor replay short -s sim:m.xml,b=2

# A file that is missing is found before the first step.
for missing in nothing.txt docs /dev/stdin; do
    script 'tap text=Attach' "file $missing"
    exits 2 spoor run com.e steps -s sim:m.xml --json
    has err "there is no file $missing"
    json '.steps == 0'
done
