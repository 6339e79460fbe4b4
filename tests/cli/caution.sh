#!/usr/bin/env bash
# A replay never takes a wrong widget for the right one, and never calls a wrong result a pass.
# shellcheck disable=SC2016 # the references are spoor's
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >shop.xml <<'XML'
<app package="com.example.shop">
  <option name="build" value="1"/>
  <var name="taps" value="0"/><var name="following" value="0" persistent="true"/><var name="sent"/><var name="text"/>
  <activity name=".Main" title="Main" up="false">
    <button text="Slow"><set var="taps" value="{taps + 1}"/><after ms="3000" go=".Result"/></button>
    <button text="Details">
      <do if="build == 1"><dialog title="Details" message="All is well"><button text="Fine"/></dialog></do>
      <else><menu><row text="Server error"/></menu></else>
    </button>
    <button text="Late" go=".Late"/>
    <button text="Chat" go=".Chat"/>
    <button id="follow" text="{following ? 'Unfollow' : 'Follow'}"><set var="following" value="{1 - following}"/></button>
    <button if="build == 1" text="Archive" go=".Chat"/>
    <button text="Transfer" go=".Paid"/>
    <button text="Form" go=".Form"/>
    <button text="Orders" go=".Orders"/>
  </activity>
  <activity name=".Result"><text text="taps={taps}"/><button text="Break"><crash/></button></activity>
  <activity name=".Late"><on event="open"><after ms="1500"><crash exception="x.Late"/></after></on><text text="hi"/></activity>
  <activity name=".Chat"><button text="Send"><set if="build == 1" var="sent" value="1"/></button><text if="sent" id="bubble" text="sent"/></activity>
  <activity name=".Paid"><text text="Paid"/></activity>
  <activity name=".Orders">
    <list><repeat items="{build == 1 ? '1001|1002|1003' : '1001|1003'}"><row text="Order {item}"><icon id="x" desc="Stop" go=".Chat"/></row></repeat></list>
  </activity>
  <activity name=".Form">
    <field if="build == 2" id="search" var="text"/><field if="build == 1" id="pw" input="password" var="text"/>
    <button text="Forgot password?" go=".Chat"/><button text="Go"><crash exception="x.Go"/></button>
  </activity>
</app>
XML
export ANDROID_SERIAL=sim:shop.xml
second=(-s 'sim:shop.xml,build=2' -v)
record() { printf '%s\n' "${@:2}" | exits "$1" spoor run com.example.shop -; }
latest_crash() { spoor crashes --json | jq -r '"crash:\(.[-1].id)"'; }

# A step that is due does not go to whatever has taken its place.
record 0 'tap text=Chat' 'back' 'tap text=Archive gap=500' 'save hasty'
exits 4 spoor replay hasty "${second[@]}"
lacks err Paid

# A flipped toggle is not a repair.
record 0 'tap text=Follow' 'save follow'
exits 4 spoor replay follow --times 2 -v
lacks err Unfollow\"

# A secret does not follow a likeness into a plain field.
SPOOR_SECRET_PW=s3cret-word record 0 'tap text=Form' 'type id=pw $PW' 'save form'
SPOOR_SECRET_PW=s3cret-word exits 4 spoor replay form "${second[@]}"
lacks err 'id=search'

# A row that has moved into the place of the recorded one is not tapped.
record 0 'tap text=Orders' 'tap id=x index=1' 'save order'
exits 4 spoor replay order "${second[@]}"
lacks err 'tap desc="Stop"'

# A very slow button gets one tap, and does not stop the shrinker.
record 0 'tap text=Slow' 'expect text="taps=1"' 'save slow'
exits 0 spoor replay slow
record 1 'tap text=Chat' 'back' 'tap text=Form' 'back' 'tap text=Slow' 'tap text=Break'
exits 1 spoor shrink "$(latest_crash)" --json
json '.after == 2'

# A button that has stopped working, or a wrong last screen, is a divergence.
record 0 'tap text=Chat' 'tap text=Send' 'back' 'save send' 'launch' 'tap text=Details' 'save details'
exits 4 spoor replay send "${second[@]}"
has out 'step 3 diverged: tap text="Send" once'
exits 4 spoor replay details "${second[@]}"

# A path that expects nothing is not replaced by its shrunk form, and a skipped expectation is not met.
exits 4 spoor shrink send
exits 0 spoor shrink send --guard off --json
json '.kept_as == "send-short"'
record 0 'tap text=Chat' 'expect text=Send' 'save checked'
record 4 'replay checked --paused' 'step 2' 'skip' 'resume'

# A crash that comes late is waited for.
record 1 'tap text=Late' 'expect text=never'
exits 1 spoor replay "$(latest_crash)" --json
json '.matched == 1'

cat >late.xml <<'XML'
<app package="com.e"><option name="ms" value="0"/><option name="busy" value="0"/>
  <activity name=".M"><button text="Open" go=".A"/></activity>
  <activity name=".A" title="A"><progress if="busy"/><on event="open"><after if="ms" ms="ms"><crash/></after></on></activity></app>
XML
late=(--library late.db -s)
exits 0 spoor run com.e - "${late[@]}" sim:late.xml <<<$'tap text=Open\nsave open'
exits 1 spoor replay open "${late[@]}" sim:late.xml,ms=5500
exits 1 spoor replay open "${late[@]}" sim:late.xml,ms=12000,busy=1
exits 1 spoor run com.e - "${late[@]}" sim:late.xml,ms=5500 <<<'tap text=Open'
exits 1 spoor replay crash:1 "${late[@]}" sim:late.xml,ms=9000

# The tap that crashed one build is sent once to the next, where it may do anything.
echo '<app package="com.e" version="1"><activity name=".M"><button text="Ping"><crash/></button></activity></app>' >ping.xml
exits 1 spoor explore com.e --steps 5 --library ping.db -s sim:ping.xml
edit_file ping.xml 's|<crash/>||; s/version="1"/version="2"/'
exits 0 spoor replay crash:1 --times 1 -v --library ping.db -s sim:ping.xml
same "$(grep -c 'tap text="Ping"' err)" 1

# A crash in mid-path is in every form of the result.
record 1 'tap text=Form' 'tap text=Go' 'launch' 'tap text=Chat'
exits 1 spoor replay "run:$(spoor runs --json | jq '.[0].id')" --json --junit junit.xml
json '.crashed == 1'
has junit.xml '<failure'

# A path from a mark starts afresh at each attempt.
record 0 'tap text=Chat' 'mark' 'tap text=Send' 'save middle'
exits 0 spoor replay middle --times 3

# A password that a file gives in the clear is not stored with the crash, and one path's trouble spares the next.
spoor export "$(latest_crash)" | sed '/^launch/,$d' >clear.path
printf '%s\n' 'tap text=Form' 'type id=pw "hunter2zz"' 'tap text=Go' >>clear.path
edit_file clear.path "s/^crash .*/crash java $(spoor crashes --json | jq -r '.[] | select(.exception == "x.Go") | .signature')/"
exits 1 spoor replay clear.path
holds_no_secret hunter2zz out err
exits 2 spoor replay form checked --json
json '.intact == 1'

# A secret that is a common word does not break the labels that hold it.
SPOOR_SECRET_PW=password record 0 'tap text=Form' 'tap text="Forgot password?"' 'expect activity=.Chat'

# Consent is asked however deep the path from elsewhere lies.
printf '%s\n' 'spoor-path 1' 'app com.example.shop' 'launch fresh' >far.path
exits 0 spoor import far.path
exits 0 spoor path include checked 0 far
record 2 'include checked'
has err "wipes the app's data"

# Consent to a file does not pass to a stored path of the same name. Consent to the stored one lasts.
printf '%s\n' 'spoor-path 1' 'name far' 'app com.example.shop' 'launch fresh' 'tap text=Chat' >namesake.path
agree() {
    local in_terminal=(script -qefc "spoor replay $1" terminal)
    [[ $OSTYPE != darwin* ]] || in_terminal=(script -qF terminal spoor replay "$1")
    : >terminal
    { within 60 sh -c 'until grep -qF y/N terminal; do sleep 0.05; done' && echo y; } | "${in_terminal[@]}" >out || fail "$(<out)"
}
agree namesake.path
exits 2 spoor replay far
agree far
exits 0 spoor replay far
