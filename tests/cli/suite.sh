#!/usr/bin/env bash
# What a suite needs: hooks, known failures, and repairs that are made once and may fail a job.
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >shop.xml <<'XML'
<app package="com.example.shop">
  <option name="build" value="1"/>
  <activity name=".Door"><button id="{build == 2 ? 'way_in' : 'enter'}" text="Enter" go=".Shop"/></activity>
  <activity name=".Shop">
    <text id="sum" text="{build == 3 ? 'Sum 9' : 'Sum 7'}"/><text if="build != 4" text="Welcome"/>
    <button text="Tea"><crash if="build == 3"/><crash if="build == 4" exception="java.lang.ArithmeticException"/></button>
  </activity>
</app>
XML
export ANDROID_SERIAL=sim:shop.xml
run() { printf '%s\n' "${@:2}" | exits "$1" spoor run com.example.shop - --json; }
on() { exits "$1" spoor replay -s "sim:shop.xml,build=$2" --junit junit.xml "${@:3}"; }
write() {
    printf '%s\n' 'spoor-path 1' 'app com.example.shop' "name $1" "${@:2}" >"$1.path"
    exits 0 spoor import "$1.path"
}
run 0 'tap id=enter' 'save enter'
write tea 'include enter' 'tap text=Tea'
write sum 'include enter' 'expect text=Welcome' 'expect text="Sum 7"'

# A repair in an included path is told of once, and written into that path.
on 0 2 tea sum
same "$(grep -c 'id=enter is now .*, in the included path enter' out)" 1
on 4 2 tea sum --fail-on-repair
same "$(grep -c '<failure' junit.xml)" 1
on 0 2 tea --update
on 0 2 enter sum --fail-on-repair

# A known failure passes the job, and no other does.
on 1 3 tea
crash=crash:$(spoor crashes --json | jq '.[0].id')
exits 0 spoor path fails-on tea "$crash"
exits 0 spoor path fails-on sum "$crash" 3
on 0 3 tea sum --json
json '.known == 2 and .crashed == 0'
same "$(grep -c '<skipped' junit.xml)" 2
on 1 4 tea
on 4 4 sum
on 0 1 tea
has out 'its known finding did not come'
exits 0 spoor export tea -o marked.path
exits 0 spoor path fails-on tea
on 1 3 tea
on 0 3 marked.path

# Hooks run around each attempt, also those of an included path.
printf '%s\n' '#!/bin/sh' 'echo "$*" >>calls' >log.sh
chmod +x log.sh
printf '%s\n' 'hook seed run ./log.sh seed {unique}' 'hook tidy run ./log.sh tidy' 'hook broken run false' >rc
exits 0 spoor path hook enter before seed
exits 0 spoor path hook tea after tidy
on 2 1 tea --yes
has err "there is no hook 'seed'"
on 2 1 tea --rc rc
has err 'runs your hook seed'
[[ ! -e calls ]] || fail 'a hook ran without consent'
on 1 3 tea --rc rc --yes --times 2
same "$(cut -d' ' -f1 calls | xargs)" 'seed tidy seed tidy'
same "$(sort -u calls | wc -l | xargs)" 3
exits 0 spoor path hook enter before broken
on 2 1 tea --rc rc --yes -v
lacks err launch
has junit.xml '<error'
printf '%s\n' 'spoor-path 1' 'app com.example.shop' 'hook mine run ./log.sh' 'back' >own.path
on 2 1 own.path --yes

# Extracted paths include what they share, and only those that work are kept.
cat >house.xml <<'XML'
<app package="com.example.house">
  <option name="build" value="1"/>
  <activity name=".Door">
    <field id="{build == 2 ? 'key_word' : 'key'}" hint="Key" input="password"/><button text="Open" go=".Hall"/>
  </activity>
  <activity name=".Hall" title="Hall"><button text="Up" go=".Attic"/><button if="build != 3" text="Down" go=".Cellar"/></activity>
  <activity name=".Attic" title="Attic"><button text="Out" go=".Roof"/></activity>
  <activity name=".Cellar" title="Cellar"/><activity name=".Roof" title="Roof"/>
</app>
XML
export ANDROID_SERIAL=sim:house.xml SPOOR_SECRET_KEY=open-sesame SPOOR_LIBRARY=$PWD/house.db
printf '%s\n' "type id=key \$KEY" 'tap text=Open' 'save login' 'tap text=Down' back 'tap text=Up' 'tap text=Out' |
    exits 0 spoor run com.example.house -
exits 0 spoor path extract -s sim:house.xml,build=3
has out "Left out 'to-Cellar'"
exits 0 spoor paths --tag extracted --json
json 'map(.name) == ["to-Attic", "to-Door", "to-Hall", "to-Roof"] and all(.health == "intact")'
exits 0 spoor path show to-Hall
has out 'include login'
exits 0 spoor path show to-Roof
has out 'include to-Attic'
exits 0 spoor replay --tag extracted -s sim:house.xml,build=2
same "$(grep -c 'is now' out)" 1

# A login that was written by hand is repaired too.
printf '%s\n' 'spoor-path 1' 'app com.example.house' "type id=key \$KEY" 'tap text=Open' >enter.path
exits 0 spoor import enter.path --library hand.db
exits 0 spoor run com.example.house - --library hand.db --yes <<<'include enter'
exits 0 spoor path extract --library hand.db --yes
exits 0 spoor replay to-Hall -s sim:house.xml,build=2 --library hand.db --yes
has out 'is now'

# A rule's path that begins in the middle of the app is no test of its own.
printf '%s\n' 'spoor-path 1' 'app com.example.house' 'tap text=Out' >leave.path
exits 0 spoor import leave.path --library hand.db
exits 0 spoor run com.example.house - --library hand.db --yes <<<'rule text=Out leave'
exits 0 spoor sync house --library hand.db
exits 0 spoor replay house --yes
has err 'leave.path is left out'
exits 4 spoor replay house leave --yes

# Where leftover data is in the way, and some run has cleared it, the extracted path does so too.
cat >once.xml <<'XML'
<app package="com.o"><var name="used" value="0" persistent="true"/>
  <activity name=".M" title="Home"><button if="not used" text="Tour" go=".Tour"><set var="used" value="1"/></button></activity>
  <activity name=".Tour" title="Tour"><button text="More" go=".More"/></activity><activity name=".More" title="More"/>
</app>
XML
export ANDROID_SERIAL=sim:once.xml SPOOR_LIBRARY=$PWD/once.db
exits 0 spoor run com.o - --reset clear <<<$'tap text=Tour\ntap text=More'
exits 0 spoor run com.o - <<<$'tap text=Tour\ntap text=More'
exits 0 spoor path extract
lacks out 'Left out'
exits 0 spoor path show to-More
has out 'reset clear'

# An extracted path fills in all that a form held, and does not rest on a label that a run has typed.
cat >club.xml <<'XML'
<app package="com.example.club">
  <var name="owner" value="Nobody"/>
  <activity name=".Main" title="Club">
    <button text="Join" go=".Join"/><button id="owner" text="{owner}" go=".Owner"/>
  </activity>
  <activity name=".Join" title="Join">
    <var name="name"/><var name="agreed"/>
    <field id="name" hint="Name" var="name"/><checkbox text="I agree" var="agreed"/><button text="Terms" go=".Terms"/>
    <button text="Next" enabled="agreed and name != ''" go=".Done"><set var="owner" value="{name}"/></button>
  </activity>
  <activity name=".Terms" title="Terms"/><activity name=".Done" title="Done"/><activity name=".Owner" title="Owner"/>
</app>
XML
export ANDROID_SERIAL=sim:club.xml SPOOR_LIBRARY=$PWD/club.db
printf '%s\n' 'tap text=Join' 'type id=name "Ann"' 'tap text="I agree"' 'tap text=Terms' back 'tap text=Next' back back \
    'explore --steps 4' | exits 0 spoor run com.example.club - --seed 1
exits 0 spoor path extract --no-verify
exits 0 spoor replay to-Done to-Owner

# A folder's known marks and names of pages count without a sync, and so does their removal.
cat >post.xml <<'XML'
<app package="com.example.post">
  <var name="who"/>
  <activity name=".Main" title="Post">
    <list><repeat items="Ann|Bob"><row id="letter" text="{item}" go=".Main2"><set var="who" value="{item}"/></row></repeat></list>
    <button text="Sort"><crash exception="java.lang.Error" at="com.example.post.Main.sort(Main.java:1)"/></button>
  </activity>
  <activity name=".Main2" title="{who}"><text text="Dear reader"/><button text="Print"><dialog title="Print for {who}?"><button text="Now"/></dialog></button></activity>
</app>
XML
export ANDROID_SERIAL=sim:post.xml SPOOR_LIBRARY=$PWD/post.db
visit() { printf '%s\n' "tap text=$1" 'tap text=Print' back back; }
{ visit Ann && visit Bob && printf '%s\n' 'tap text=Sort'; } | exits 1 spoor run com.example.post -
exits 0 spoor path extract
exits 0 spoor findings known 1
exits 0 spoor sync shared
printf '%s\n' 'spoor-path 1' 'app com.example.post' launch 'tap text=Sort' 'expect text=Sorted' >shared/sort.path
exits 0 spoor replay shared 'to-*' --library fresh.db
exits 1 spoor replay shared sort --library fresh.db
exits 4 spoor replay shared sort --library fresh.db --fail-on new
exits 4 spoor ci com.example.post --suite shared --steps 5 --library ci.db
rm shared/*/app.triage
exits 1 spoor replay shared sort --library fresh.db --fail-on new
rm shared/sort.path

# What two libraries have extracted is no conflict, unless a person has changed it.
for library in other edited; do
    { visit Bob && visit Ann; } | exits 0 spoor run com.example.post - --library $library.db
    exits 0 spoor path extract --library $library.db
done
exits 0 spoor sync shared --library other.db
exits 0 spoor replay --tag extracted --library other.db
exits 0 spoor sync shared
exits 0 spoor sync shared --library other.db --json
json '.changes == []'
exits 0 spoor path insert to-Main2 1 'wait 1' --library edited.db
exits 2 spoor sync shared --library edited.db
has out to-Main2
