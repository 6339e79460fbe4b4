#!/usr/bin/env bash
# spoor inspect without a terminal, and the help that comes from the tables.
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

printf '%s' '<hierarchy rotation="0"><node class="a.Frame" package="b.b" bounds="[0,0][9,9]">' \
    '<node class="a.Button" package="a.a" text="你&#27;[2J" clickable="true" bounds="[1,2][3,4]"/></node></hierarchy>' >dump.xml
exits 0 spoor inspect dump.xml
has out '  Button "你�[2J"  [1,2][3,4] clickable'
iconv -f UTF-8 -t UTF-16 dump.xml | exits 0 spoor inspect - --json
json '.nodes == 2 and .clickable == 1 and .packages == ["a.a", "b.b"]'
head -c 150 dump.xml >cut.xml
exits 2 spoor inspect cut.xml
has err 'cut.xml: the dump is truncated'
[[ ! -s out ]] || fail 'a partial tree was printed'
exits 2 spoor inspect missing.xml
exits 2 sh -c 'spoor inspect dump.xml 1<dump.xml'
has err 'cannot write'

exits 0 spoor --help
for command in demo explore run replay shrink runs paths crashes path import export merge report inspect monkey doctor; do
    spoor --help | grep -q "^  $command " || fail "--help lacks $command"
    exits 0 spoor "$command" --help
    has out "spoor $command [OPTION"
    has "$SPOOR_BUILD/man/spoor.1" "spoor $command"
done
exits 0 spoor help commands
has out 'long-tap SELECTOR'
has out 'save NAME'
