#!/usr/bin/env bash
# spoor replay: judging, recovering, explaining and repairing.
# shellcheck source=../support/messenger.sh
source "$(dirname "$0")/../support/messenger.sh"

logged_in 0 'tap text=Me' 'tap text=Settings' 'tap text=General' 'save general'
logged_in 0 'tap text=Me' 'tap text="Sticker Gallery"' 'save stickers'
logged_in 0 'tap text=Discover' 'tap text="Message in a Bottle"' 'save bottle'
logged_in 0 'tap text=Bob' 'back' 'tap text=Alice optional' 'tap text=Bob' 'tap desc="Chat info"' 'save chat'
for name in general stickers bottle chat; do exits 0 spoor path tag "$name" smoke; done

exits 0 spoor replay general --json
json '.attempts == 1 and .matched == 1 and .causes == {} and .intact == 1'

# It holds under the faults that defeat a blind replay, and names those.
for fault in load:'Data Loading' animate:'Widget Loading' shuffle:'Dynamic Content' drop:'Injection Failure' \
    ambiguous:'Event Ambiguity'; do
    phone=sim:,${fault%%:*}=$([[ $fault == drop* || $fault == ambiguous* ]] && echo 0.15 || echo 0.7)
    if [[ $phone == *0.7 ]]; then
        exits 0 spoor replay chat -s "$phone" --times 10 --json
        json '.matched == 10 and .interval[0] > 0.72 and .interval[0] < 0.73 and .interval[1] == 1'
    else
        # The login can fail, since its button is never sent again.
        spoor replay chat -s "$phone" --times 20 --json >out || true
        json '.matched >= 13 and all(.. | .divergence? | objects; .step <= 5)'
    fi
    exits 4 spoor replay chat -s "$phone" --times 20 --coordinates --throttle 0 --json
    json ".matched < 20 and (.causes | to_entries | max_by(.value) | .key) == \"${fault#*:}\""
done
spoor replay general -s sim:,drop=0.2 --times 5 >out || true
has out 'so it was sent again'

# The short hints of a synced file name no screen, and a lost tap on a tab is known all the same.
exits 0 spoor sync synced
SPOOR_LIBRARY=$PWD/colleague.db spoor replay "synced/$app/general.path" -s sim:,drop=0.25,seed=2 --times 20 --yes --json >out || true
tab=$(steps_of general | grep -n 'text="Me"' | cut -d: -f1)
json "any(.. | .notes? | arrays | .[]; .step == $tab and (.text | test(\"sent again\")))"
json '.causes | has("Injection Failure") and (has("Widget Loading") | not)'
rm -r synced

# A blind replay says nothing of a path's health.
exits 4 spoor replay stickers -s sim:,drop=1 --coordinates
exits 0 spoor paths --json
json '.[] | select(.name == "stickers") | .health == "untried"'

# A step marked once is not sent again, and the replay says which one was lost.
spoor export general | sed 's/^tap .*/& once/; s/once once/once/' >careful.path
exits 4 spoor replay careful.path -s sim:,drop=1 --yes
has out 'step 2 diverged: tap text="Log in" once'
has out 'cause: Injection Failure'
has out '- activity com.example.chat.LoginUI'
lacks out 'sent again'

# A slow button gets one tap.
logged_in 0 'tap text=Me' 'tap text=Wallet' 'tap text=Transactions' 'wait 2000' 'back' 'save slow'
exits 0 spoor replay slow -v
same "$(grep -c 'tap text="Transactions"' err)" 1

# The second build: paths are repaired, but the one through the removed feature taps nothing else.
exits 4 spoor replay --tag smoke -s sim:,build=2 --junit junit.xml --json
json '.repaired == 3 and .diverged == 1 and .intact == 0 and .crashed == 0'
json '.targets[] | select(.health == "diverged") | .target == "bottle"'
has junit.xml 'id=user is now id=account'
same "$(grep -c '<failure' junit.xml)" 1
exits 4 spoor replay bottle -s sim:,build=2 -v
same "$(grep -E '^ +[0-9]+  tap' err | tail -n 1 | awk '{ print $3 }')" 'text="Discover"'
exits 0 spoor replay general -s sim:,build=2 --update
exits 0 spoor replay general -s sim:,build=2 --json
json '.intact == 1'

# Data is kept unless the path or the tester says otherwise, and leftover data is named as a suspect.
printf '%s\n' 'launch' 'tap text="Log in"' 'save kept' 'type id=user alice' 'type id=password wonderland' \
    'tap id=submit' 'replay kept' >kept.txt
exits 4 spoor run "$app" kept.txt
has err 'leftover data'

# A path from a mark finds its own way to where it starts.
logged_in 0 'rule' 'tap text=Me' 'mark' 'tap text=Settings' 'tap text=Chats' 'save middle'
same "$(steps_of middle | wc -l)" 2
logged_in 0 'tap text=Bob' 'replay middle'
has err 'middle: intact'

# A crash: the four outcomes, and its rate in the library.
script 1 'tap text="Log in"' 'tap id=forgot' 'tap id=unfreeze'
exits 1 spoor replay crash:1 --times 4 --json
json '.matched == 4 and .outcomes.same_crash_same_step == 4'
exits 0 spoor crashes
has out '4/4'

# A crash that was fixed passes. One whose way has gone diverges, and so does not count as fixed.
build() { echo "<app package='com.example.tiny'><activity name='.Main'>$1</activity></app>" >tiny.xml; }
build '<button text="Go"><crash/></button>'
echo 'tap text=Go' | exits 1 spoor run com.example.tiny - -s sim:tiny.xml
build '<button text="Go"/>'
exits 0 spoor replay crash:2 -s sim:tiny.xml --json
json '.matched == 0 and .outcomes.no_crash == .attempts'
build '<button text="Go"><crash exception="java.lang.IllegalMonitorStateException"/></button>'
exits 1 spoor replay crash:2 -s sim:tiny.xml --times 2 --json
json '.matched == 0 and .outcomes.another_crash == 2'
build '<button text="Something else"/>'
exits 4 spoor replay crash:2 -s sim:tiny.xml

# What the explorer was let do in its own run replays without the flag, but the shrinker keeps off it.
build '<button text="Log out"><crash exception="java.lang.SecurityException"/></button>'
exits 1 spoor explore com.example.tiny -s sim:tiny.xml --guard off --steps 8 --seed 1 --no-shrink --json
crash=crash:$(jq '.crash_ids[0]' out)
exits 1 spoor replay "$crash" -s sim:tiny.xml
exits 4 spoor replay "$crash" -s sim:tiny.xml --guard basic
has out 'cause: unknown'
exits 4 spoor shrink "$crash" -s sim:tiny.xml
has err '--guard off'

# A file needs consent to wipe data or use a secret.
exits 2 spoor replay "$SPOOR_EXAMPLES/login.path"
has err "wipes the app's data, and uses your secret \$PASSWORD"
has err '--yes'
exits 0 spoor replay "$SPOOR_EXAMPLES/login.path" --yes

exits 2 spoor replay nothing
exits 2 spoor replay --tag nothing
exits 2 spoor replay general --times 0

# A crash that comes a while after the last step fails a replay and a script.
cat >late.xml <<'XML'
<app package="com.e"><option name="ms" value="0"/><activity name=".M"><button text="Go" go=".A"/></activity>
  <activity name=".A"><on event="open"><after if="ms" ms="ms"><crash/></after></on></activity></app>
XML
exits 0 spoor run com.e - -s sim:late.xml <<<$'tap text=Go\nsave late'
for ms in 500 2900; do
    exits 1 spoor replay late -s "sim:late.xml,ms=$ms" --times 2 --json
    json '.matched == 0'
    exits 1 spoor run com.e - -s "sim:late.xml,ms=$ms" <<<'tap text=Go'
done

# An app that opens where it was left is first taken to the path's start, unless the path expects that start.
cat >restores.xml <<'XML'
<app package="com.r"><var name="open" value="0" persistent="true"/><activity name=".M">
  <text if="not open" id="title" text="Chats"/><button if="not open" id="bob" text="Bob"><set var="open" value="1"/></button>
  <icon if="open" id="up" desc="Up"><set var="open" value="0"/></icon><field if="open" id="draft"/><image if="open" id="face"/>
</activity></app>
XML
exits 0 spoor run com.r - -s sim:restores.xml <<<$'tap id=bob\nsave bob\ntap id=up\nlaunch\nexpect id=title\ntap id=bob\nsave strict\nreplay bob'
has err 'took 1 step of the known way'
exits 0 spoor replay bob --times 2 -s sim:restores.xml --json
json '.matched == 2'
exits 4 spoor replay strict --times 2 -s sim:restores.xml
