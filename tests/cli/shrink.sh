#!/usr/bin/env bash
# spoor shrink.
# shellcheck source=../support/messenger.sh
source "$(dirname "$0")/../support/messenger.sh"

detour=('tap text=Discover' 'tap text=Games' 'back' 'tap text=Contacts' 'tap text=Chats')

# The crash needs a message to be starred and then deleted, and the detours hide that.
logged_in 1 "${detour[@]}" 'tap text=Bob' 'long-tap id=message index=0' 'tap text="Add to Favorites"' 'back' \
    "${detour[@]}" 'tap text=Bob' 'tap desc="Chat info"' 'tap id=clear_history' 'tap text=Clear' 'back' 'back' \
    "${detour[@]}" 'tap text=Me' 'tap text=Favorites' 'tap id=starred_message'
exits 1 spoor shrink crash:1 --guard basic -s sim:,faults=load+animate+shuffle --json
json '.before == 32 and .after <= 15 and .matched == 5 and .attempts == 5'
steps_of crash:1 >shrunk
has shrunk 'Add to Favorites'
lacks shrunk 'Games'
same "$(sed -n '2,5p' shrunk | cut -d' ' -f1 | xargs)" 'tap type type tap'
exits 1 spoor replay crash:1 --times 3 --json
json '.matched == 3'

# A crash that needs haste keeps its gap.
logged_in 1 "${detour[@]}" 'tap text=Discover' 'tap text=Moments' 'tap id=new_post' 'type id=thought "hi"' \
    'tap id=post' 'back gap=100'
exits 1 spoor shrink crash:2 --guard basic --json
json '.after == 10 and .matched == 5 and .attempts == 5'

# Without a crash, the outcome is the last screen and every expectation. A blocked way is not tried.
logged_in 0 "${detour[@]}" 'tap text=Me' 'expect text=Wallet' 'tap text=Settings' 'back' 'tap text=Settings' 'save long'
exits 0 spoor shrink long --json
json '.before == 13 and .after == 6 and .kept_as == "long"'
same "$(steps_of long | grep -c '^expect')" 2
exits 0 spoor path undo
same "$(spoor paths --json | jq '.[0].steps')" 13
script 0 'block text=Settings'
exits 4 spoor shrink long
has err 'blocked'
script 0 'unblock text=Settings'

# A crash's path that rested on leftover data gives way to a longer one that works, and takes its rate with it.
new_library
logged_in 1 'launch' 'tap text=Discover' 'tap text=Games' 'tap id=galaxy' 'save leftover' 'replay leftover'
SPOOR_SECRET_PASSWORD=wrong exits 4 spoor replay crash:1
has out 'as after a login or a logout'
exits 1 spoor replay run:1:1-10 --times 2
same "$(spoor crashes --json | jq -c '.[0] | [.steps, .matched, .attempts]')" '[7,2,2]'
logged_in 0 "${detour[@]}" 'save long'

# A run that went on after a crash is shrunk to that crash, in any spelling of its name.
logged_in 1 "${detour[@]}" 'tap text=Discover' 'tap text=Games' 'tap id=galaxy' 'launch' 'tap text=Me'
run=$(jq .run out)
exits 1 spoor shrink "Run:$run" --json
json '.before == 12 and .after == 7 and .matched == 5 and .attempts == 5'
has err 'crash:1'
same "$(steps_of "Run-$run-short" | tail -n 1)" 'tap id=galaxy'
exits 1 spoor shrink "run:$run:1-" --time 0 --times 0 --name range --json
json '.before == 13'
exits 1 spoor shrink CRASH:1 --times 0 --json
json '.kept_as == "CRASH:1"'

# With no time at all, the path stays as good as it was.
exits 0 spoor shrink long --time 0 --name same --json
json '.after == .before and .out_of_time'
exits 2 spoor shrink long --name same
has err 'already'

# An exploration shrinks its new crashes, and counts nothing of that.
cat >maze.xml <<'XML'
<app package="com.example.maze">
  <activity name=".Main"><button text="Left" go=".Left"/><button text="Idle"/><button text="Right" go=".Right"/></activity>
  <activity name=".Left" title="Left"><button text="Nothing"/></activity>
  <activity name=".Right" title="Right"><var name="n" value="0"/><button text="More"/><button text="Edge"><crash/></button></activity>
</app>
XML
maze() {
    new_library
    exits 1 spoor explore com.example.maze -s sim:maze.xml --seed 1 --json "$@"
    jq -c '{steps, crashes}' out >result
    spoor runs --json | jq -c 'map(.steps)' >>result
    spoor crashes --json >crashes.json
    jq -c 'map({count, replayed})' crashes.json >>result
}
maze --steps 30 --no-shrink
json '.[0].verified == false' crashes.json
mv result plain
maze --steps 30
has err 'is confirmed, in 2 steps'
json '.[0].verified and .[0].steps == 2' crashes.json
same "$(cat result)" "$(cat plain)"
exits 1 spoor explore com.example.maze -s sim:maze.xml --seed 2 --steps 30
lacks err shrinking

# Their time comes out of --time, and only if there is one to shrink.
maze --time 10m
has err 'is confirmed, in 2 steps'
json '.duration_ms >= 480000 and .duration_ms < 500000'
exits 1 spoor explore com.example.maze -s sim:maze.xml --time 10m --json
json '.duration_ms >= 600000'
