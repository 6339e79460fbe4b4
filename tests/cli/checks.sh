#!/usr/bin/env bash
# Findings that are no crash: never, and the checks that need no set-up.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

cat >app.xml <<'XML'
<app package="com.e"><option name="fixed" value="0"/><var name="note" persistent="true"/>
  <activity name=".Main">
    <button text="Sums" go=".Sums"/><button text="Form" go=".Form"/><button text="Tools" go=".Tools"/>
    <button text="Sync"><freeze if="not fixed" ms="5000"/></button><button text="Help" go=".Help"/>
  </activity>
  <activity name=".Sums" title="Sums"><list><repeat count="4"><row text="Sum {index}" detail="{fixed ? 1 : 'NaN'} %"/></repeat></list></activity>
  <activity name=".Form" title="Form"><var name="city"/>
    <field id="note" var="note"/><field id="city" var="city"/><text text="You wrote: {note}"/>
    <on event="rotate"><set if="not fixed" var="city" value=""/></on>
  </activity>
  <activity name=".Tools" title="Tools"><icon id="gear"/><button text="Thin" height="30"/><icon desc="Zoom"/></activity>
  <activity name=".Help" title="Help"><text if="not fixed" text="Oops"/></activity>
</app>
XML
export ANDROID_SERIAL=sim:app.xml
fixed=(-s 'sim:app.xml,fixed=1')
tour=('tap text=Sums' back 'tap text=Sums' back 'tap text=Sync' 'tap text=Tools' back 'tap text=Form' 'type id=city "Oslo"'
    'type id=note "null %s"' 'rotate landscape' 'rotate portrait')
printf '%s\n' "${tour[@]}" >tour

# They are listed once each, and fail a run only where they are named.
exits 0 spoor run com.e tour
same "$(grep -o 'finding:.*' out | sort)" 'finding:1001  a bad number shows on Sums: "NaN %"
finding:1002  no answer for 5 s after tap text="Sync" on Home
finding:1003  ImageButton id=gear on Tools has no label
finding:1004  Button "Thin" on Tools is too small to touch
finding:1005  the text in "city" on Form is lost on rotation'
for kind in text state access freeze all; do exits 1 spoor run com.e tour --check "$kind"; done
exits 0 spoor run com.e tour --check text,state,freeze "${fixed[@]}"
exits 2 spoor run com.e tour --check txt

# Each replays, shrinks, and is seen to be fixed.
for pair in '1001 text 1' '1002 freeze 1' '1005 state 3'; do
    read -r id kind steps <<<"$pair"
    exits 1 spoor shrink "finding:$id" --check "$kind" --json
    json ".after == $steps and .matched == 5"
    exits 1 spoor replay "finding:$id" --check "$kind" --times 2 --json --junit replay.xml
    json '.matched == 2'
    has replay.xml '<failure'
    exits 0 spoor replay "finding:$id" --json --junit replay.xml
    json '.matched == 1'
    has replay.xml '<skipped'
    exits 0 spoor replay "finding:$id" --check "$kind" "${fixed[@]}" --json
    json '.matched == 0'
done

# What an earlier run typed is no finding either.
sed 's/<var name="note"/& value="null %s"/' app.xml >kept.xml
exits 0 spoor run com.e - -s sim:kept.xml --check text <<<'tap text=Form'

# A never fails every later run by itself, and its path needs no order beside it.
exits 1 spoor run com.e - <<<$'tap text=Help\nnever text=Oops'
has out 'finding:1  never text="Oops" # but "Oops" shows on Help'
exits 1 spoor explore com.e --steps 60 --seed 1 --junit explore.xml
has explore.xml 'type="never"'
same "$(grep -c '<failure' explore.xml)" 1
has explore.xml '<skipped'
exits 0 spoor export finding:1 -o never.path
exits 1 spoor replay never.path --library other.db --json
json '.matched == 1'
exits 0 spoor replay never.path --library other.db "${fixed[@]}"

# The first crash is crash:1 whatever the checks found before it, and crash: names nothing else.
sed 's|<button text="Help"|<icon/><button text="Boom"><crash/></button>&|' app.xml >boom.xml
exits 1 spoor run com.e - -s sim:boom.xml --library boom.db <<<'tap text=Boom'
has out 'crash:1  RuntimeException'
exits 2 spoor shrink crash:1001 --library boom.db
has err "crash:1001 is no crash, but a finding of the kind 'access'"
has err 'lists crash:1'
exits 2 spoor report crash:1001 -o ticket --library boom.db
exits 0 spoor merge boom.db
has out '1 crash'

# A path that passes over all of its steps has tested nothing.
printf '%s\n' 'spoor-path 1' 'app com.e' launch 'tap text=Gone optional' 'tap text=Lost optional' >optional.path
exits 4 spoor replay optional.path
has out 'tested nothing'
echo 'tap text=Form optional' >>optional.path
exits 0 spoor replay optional.path

# A plain exploration turns the screen on a filled form.
exits 1 spoor explore com.e --steps 80 --seed 1 --check state --library plain.db
has out 'lost on rotation'
cat >box.xml <<'XML'
<app package="com.e"><activity name=".Main" title="List"><var name="milk" value="0"/><checkbox text="Milk" var="milk"/>
  <on event="rotate"><set var="milk" value="0"/></on></activity></app>
XML
exits 1 spoor explore com.e -s sim:box.xml --steps 4 --check state --library box.db
has out 'lost on rotation'

cat >dump.xml <<'XML'
<hierarchy><node class="android.widget.FrameLayout" package="com.e" bounds="[0,0][1080,2400]">
<node class="android.widget.TextView" text="Hello, {{name}}" bounds="[0,100][900,200]"/>
<node class="android.widget.ImageButton" clickable="true" bounds="[0,300][144,444]"/></node></hierarchy>
XML
exits 1 spoor inspect dump.xml --check all --json
json '[.findings[].kind] == ["text", "access"]'
exits 0 spoor inspect dump.xml --check state
