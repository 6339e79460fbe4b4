#!/usr/bin/env bash
# Settling waits for what ends, and not for what never does. The times are the built-in phone's virtual ones.
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >restless.xml <<'XML'
<app package="com.example.restless">
  <var name="loaded"/>
  <activity name=".Menu">
    <button text="Still" go=".Still"/><button text="Clock" go=".Clock"/><button text="Spinner" go=".Spinner"/>
    <button text="Loading" go=".Loading"/>
  </activity>
  <activity name=".Still"><text text="Nothing moves"/></activity>
  <activity name=".Clock"><text text="{now}"/></activity>
  <activity name=".Spinner"><text text="Buffering"/><progress/></activity>
  <activity name=".Loading">
    <on event="open"><after ms="2000"><set var="loaded" value="1"/></after></on>
    <progress if="loaded != 1"/><text if="loaded == 1" text="Here at last"/>
  </activity>
</app>
XML

# visit LABEL: ten times there and back. Prints the virtual time.
visit() {
    for _ in {1..10}; do printf '%s\n' "tap text=$1" back; done >visit.txt
    exits 0 spoor run com.example.restless visit.txt -s sim:restless.xml --json
    jq .duration_ms out
}

still=$(visit Still)
same "$(visit Clock)" "$still"
spinner=$(visit Spinner)
((spinner > still + 2000 && spinner < still + 4500)) || fail "the spinner was not waited for just once: $spinner, $still"

visit Loading >/dev/null
spoor path show run:4 2 --screens >out
has out 'Here at last'

# A launch waits out a splash screen, so that the explorer does not leave it by BACK.
cat >splash.xml <<'END'
<app package="com.e"><activity name=".Splash"><image id="logo"/><on event="open"><after ms="9000"><go to=".M" stack="replace"/></after></on>
<on event="back"><crash/></on></activity><activity name=".M"><button text="Go"/></activity></app>
END
exits 0 spoor explore com.e -s sim:splash.xml --steps 1 --seed 1 --json --library splash.db
exits 0 spoor export run:1 --library splash.db
has out 'tap text="Go"'

# The explorer takes fewer captures of an app that reacts at once, and misses no reaction of one that takes a moment.
{
    echo '<app package="com.e"><option name="ms" value="0"/><var name="n" value="0"/><activity name=".M"><text text="{n}" height="100"/>'
    for name in {a..p}; do
        echo "<button id='$name' text='Add $name' height='100'><after ms='ms'><set var='n' value='{n + 1}'/></after></button>"
    done
    echo '</activity></app>'
} >counter.xml
for ms in 0 250; do
    exits 0 spoor explore com.e -s "sim:counter.xml,ms=$ms" --steps 60 --seed 1 -v --library "$ms.db"
    (($(grep -c ' tap .*Add.*refreshed' err) >= 12)) || fail "Add was hardly tapped"
    same "$(grep -c ' tap .*Add.*no change' err)" 0
done
tap_ms() { sqlite3 "$1.db" 'SELECT min(duration_ms) FROM steps WHERE reaction_ms > 0 AND NOT restarts AND after != before'; }
same "$(tap_ms 0)" 280
