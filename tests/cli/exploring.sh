#!/usr/bin/env bash
# The explorer in the whole pipeline, on small apps that each hold one difficulty.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

# app: makes app.xml of the declarations on standard input, and empties the library.
app() {
    { echo '<app package="com.example.app">' && cat && echo '</app>'; } >app.xml
    rm -f "$SPOOR_LIBRARY"*
}

# explore OPTION...: leaves the result in ./out and the steps in ./err.
explore() { exits 0 spoor explore com.example.app -s "sim:app.xml${faults:-}" --seed 1 --json -v "$@"; }

# A blocked label inside a clickable row, with a way through it in the library.
app <<'XML'
<activity name=".Main">
  <row id="about" text="About" go=".About"/>
  <row id="leave" text="Log out" go=".Gone" height="1200"/>
</activity>
<activity name=".About" title="About"/>
<activity name=".Gone" title="Gone"/>
XML
explore --steps 30 --guard off
has err Gone
echo 'block text="Log out"' >rc
for strategy in guided sets monkey; do
    explore --steps 200 --strategy "$strategy" --guard basic
    lacks err Gone
    explore --steps 200 --strategy "$strategy" --guard off --rc rc
    lacks err Gone
done
exits 4 spoor run com.example.app -s sim:app.xml --guard basic -v - <<<$'launch\ngoto .Gone'
has err 'no known way'
exits 0 spoor run com.example.app -s sim:app.xml --guard off - <<<$'launch\ngoto .Gone\nexpect activity=.Gone'

# A screen that swallows BACK and keeps changing its text.
app <<'XML'
<activity name=".Main"><button text="Live" go=".Live"/></activity>
<activity name=".Live">
  <var name="taps" value="0"/>
  <on event="back"/>
  <list><repeat count="8">
    <row text="{at('a|b|c|d|e|f|g', taps + index)}{at('h|i|j|k|l', taps)}{at('m|n|o|p|q|r|s|t|u|v|w', taps)}">
      <set var="taps" value="{taps + 1}"/>
    </row>
  </repeat></list>
</activity>
XML
explore --steps 400
json '.steps == 400 and (.ending | test("steps"))'
longest_stay=$(awk '/-> Live/ { since = $1 } / launch/ && since { print $1 - since; since = 0 }' err | sort -n | tail -n 1)
((longest_stay > 0 && longest_stay <= 50)) || fail "it stayed for $longest_stay steps"

# A button that reacts after 1.5 s gets one tap, and is known to lead on.
app <<'XML'
<activity name=".Main">
  <button text="Dead"><log text="nothing"/></button>
  <button text="Slow"><after ms="1500" go=".Late"/></button>
</activity>
<activity name=".Late"><button text="Done"><back/></button></activity>
XML
for strategy in guided sets; do
    explore --steps 40 --strategy "$strategy"
    (($(grep -c 'tap text="Slow"' err) > 1)) || fail "the slow button was left for dead"
    same "$(grep 'tap text="Slow"' err | grep -vc Late)" 0
done

# A permission, a form, another app, a deep link and the end of a list, with and without faults.
app <<'XML'
<on event="link" url="example://offer" go=".Offer"/>
<activity name=".Main">
  <button text="Camera"><permission text="take pictures" go=".Camera"/></button>
  <button text="Website" go="org.browser/.Tab"/>
  <button text="Join" go=".Form"/>
  <button text="People" go=".People"/>
</activity>
<activity name=".Form">
  <var name="mail"/><var name="age"/>
  <field id="email" var="mail"/><field hint="Age" var="age" input="number"/>
  <button text="Weiter" enabled="mail ~ '@' and age ~ '^[0-9]+$'" go=".Joined"/>
</activity>
<activity name=".People">
  <list><repeat count="120"><row text="Person {index}" go=".Person"/></repeat><row text="Groups" go=".Groups"/></list>
</activity>
<activity name="org.browser/.Tab"><button text="Bookmark"><log text="foreign"/></button></activity>
<activity name=".Camera" title="Camera"/>
<activity name=".Joined" title="Joined"/>
<activity name=".Person" title="Person"/>
<activity name=".Groups" title="Groups"/>
<activity name=".Offer" title="Offer"/>
XML
for faults in ,faults=all,drop=0.1 ''; do
    rm -f "$SPOOR_LIBRARY"*
    explore --steps 300
    json '.activities == 8'
    has err 'tap text="Website"'
    lacks err Bookmark
done

# The next run knows the way, through the form and the permission too.
for activity in .Camera .Joined .Groups; do
    exits 0 spoor run com.example.app -s sim:app.xml - <<<"launch"$'\n'"goto $activity"$'\n'"expect activity=$activity"
done

# A long splash screen is waited out with no restart, and a form's complaint is met.
app <<'XML'
<activity name=".Splash">
  <on event="open"><after ms="20000"><go to=".Form" stack="replace"/></after></on>
  <text text="Pantry"/>
</activity>
<activity name=".Form" title="Shelf">
  <var name="room"/><var name="sent" value="0"/>
  <field hint="Room" var="room"/>
  <text text="{at('|Room must be a number', sent)}"/>
  <button text="Save"><set var="sent" value="1"/><go to=".Saved" if="room ~ '^[0-9]+$'"/></button>
</activity>
<activity name=".Saved" title="Saved"/>
XML
explore --steps 10
same "$(grep -c '^ *[0-9]*  launch' err)" 1
has err 'since the app said "Room must be a number"'
has err '-> Saved'
exits 0 spoor path show run:1
has out 'since the app said'

# So is a countdown that keeps the only button off.
app <<'XML'
<activity name=".Terms" title="Terms" up="false">
  <var name="left" value="12"/>
  <on event="open">
    <after ms="1500"><set var="left" value="9"/></after><after ms="3000"><set var="left" value="6"/></after>
    <after ms="6000"><set var="left" value="3"/></after><after ms="12000"><set var="left" value="0"/></after>
  </on>
  <button text="Begin ({left})" enabled="left == 0" go=".Begun"/>
</activity>
<activity name=".Begun" title="Begun"/>
XML
explore --steps 6
same "$(grep -c '^ *[0-9]*  launch' err)" 1
has err '-> Begun'

# An app that crashes as it starts still uses its steps up.
app <<'XML'
<activity name=".Main"><on event="open"><crash/></on></activity>
XML
exits 1 spoor explore com.example.app -s sim:app.xml --steps 5 --json
json '.crashes == 1 and .steps == 5'
