#!/bin/bash
# Replaying a folder, choosing by pattern, and sharing the work between devices.
# shellcheck source=../support/lib.sh
. "$SPOOR_SOURCE/tests/support/lib.sh"

cat >app.xml <<'END'
<app package="com.e"><option name="b" value="1"/>
<activity name=".Gate"><button id="enter" text="Enter" go=".Hall"/></activity>
<activity name=".Hall" title="Hall"><button text="Left" go=".Left"/><button text="Right" go=".Ad"/>
  <button text="Cellar"><crash if="b == 2"/><else go=".Cellar"/></button></activity>
<activity name=".Ad"><button id="skip" text="Skip" go=".Right"/></activity>
<activity name=".Left" title="Left wing"/><activity name=".Right"/><activity name=".Cellar"/></app>
END
# path FILE LINE...
path() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' 'spoor-path 1' 'app com.e' "${@:2}" >"$1"
}
path suite/enter.path 'tap id=enter'
path suite/to-left.path 'tags smoke' 'include enter' 'tap text=Left' 'expect activity=.Left'
path suite/more/to-cellar.path 'include enter' 'tap text=Cellar' 'expect activity=.Cellar'
replayed() { same "$(jq -r '.targets | map(.target) | sort | join(" ")' out)" "$1"; }

# It needs no library, and leaves none.
mkdir temporary
TMPDIR=$PWD/temporary exits 0 env -u SPOOR_LIBRARY spoor replay suite -s sim:app.xml --json
json '.intact == 3'
[[ ! -e .local/share/spoor ]] || fail 'a library was left'
rmdir temporary

# The library's paths and orders play no part, and stay as they are.
path old/enter.path 'tap text=Nowhere'
path old/extra.path 'tags smoke' back
printf '%s\n' 'spoor-orders 1' 'app com.e' 'block text=Left' 'rule id=enter extra' >old/app.orders
exits 0 spoor import old
exits 0 spoor replay suite --tag smoke '*cellar' -s sim:app.xml --json
replayed 'suite/more/to-cellar.path suite/to-left.path'
exits 0 spoor paths --json
json 'map(.name) == ["enter", "extra"] and all(.health == "untried")'
exits 0 spoor runs --json
json 'length == 1'
exits 2 spoor replay suite extra -s sim:app.xml
has err "has the name 'extra'"
path lonely/needs.path 'include extra'
exits 2 spoor replay lonely -s sim:app.xml
has err "no path 'extra'"

# Its orders and its names for pages hold.
export SPOOR_LIBRARY=$PWD/named.db
exits 0 spoor import suite
exits 0 spoor replay 'to-*' -s sim:app.xml --json
replayed 'to-cellar to-left'
exits 0 spoor pages rename 'Left wing' West
exits 0 spoor path expect to-left page=West
exits 0 spoor sync shared
exits 0 spoor replay shared -s sim:app.xml --library fresh.db
printf '%s\n' 'spoor-orders 1' 'app com.e' 'block text=Left' >shared/app.orders
exits 4 spoor replay shared to-left -s sim:app.xml --library fresh.db

# A repair in an included path goes into that path's file, whose hints stay short.
printf '%s\n' 'tap id=enter' 'save enter' | exits 0 spoor run com.e - -s sim:app.xml --library mended.db
exits 0 spoor sync mended --library mended.db
cp suite/to-left.path mended
sed 's/id="enter"/id="come_in"/' app.xml >renamed.xml
exits 0 spoor replay mended to-left -s sim:renamed.xml --update --library fresh.db
has mended/com.e/enter.path come_in
lacks mended/com.e/enter.path after=
exits 2 spoor path undo --library fresh.db

# Short hints still tell a lost tap from one that worked.
exits 0 spoor replay mended enter -s sim:renamed.xml,faults=drop,seed=1 --times 80 --library fresh.db --json
json '.matched == 80 and any(.targets[0].details[].notes[]; .kind == "recovery")'

# Each path runs once, on one of the devices.
exits 0 spoor replay suite -s sim:app.xml -s sim:app.xml,b=1 --json --junit all.xml
json '.intact == 3 and .attempts == 3 and (.targets | map(.device) | unique | length) == 2'
replayed 'suite/enter.path suite/more/to-cellar.path suite/to-left.path'
has all.xml 'tests="3" failures="0" errors="0"'
exits 1 spoor replay suite -s sim:app.xml -s sim:app.xml,b=2 --junit all.xml
has out '2 intact, 0 repaired, 0 diverged, 1 crashed'
has all.xml 'tests="3" failures="1" errors="0"'
exits 3 spoor replay suite -s sim:app.xml -s absent --junit all.xml
has all.xml 'tests="3" failures="0" errors="1"'
exits 2 spoor replay suite -s one -s one
has err 'named twice'
