#!/usr/bin/env bash
# Exit 0 and a green JUnit report mean that the app was tested as asked.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

model() { echo "<app package='a.b'><activity name='.Main'>$1</activity><activity name='.Next' title='Next'/></app>" >app.xml; }
path() { printf '%s\n' 'spoor-path 1' 'app a.b' "$@"; }
export ANDROID_SERIAL=sim:app.xml

# red CODE COMMAND...: it exits so, and replaces a green report with one that has an error.
red() {
    cp green.xml junit.xml
    exits "$1" spoor "${@:2}" --junit junit.xml
    has junit.xml '<error'
}
model '<button text="On" go=".Next"/>'
exits 0 spoor explore a.b --steps 3 --junit green.xml
has green.xml 'failures="0" errors="0"'

# Nothing to replay.
mkdir paths none
path 'tags smoke' 'tap text=On' >paths/on.path
path 'tags login' 'expect text=On' >paths/look.path
path >empty.path
path 'include empty' >hollow.path
spoor import paths empty.path >/dev/null
red 4 replay empty.path
red 4 replay paths/on.path hollow.path
red 2 replay none
red 2 replay --tag smoke --tag nothing
red 2 replay on missing
echo '# nothing' | exits 4 spoor run a.b -
echo 'replay empty' | exits 4 spoor run a.b -
exits 0 spoor replay paths --json
json '.intact == 2'
exits 0 spoor replay on --tag smoke --tag login --json
json '.intact == 2'

# Output that cannot be written.
for command in 'export on' 'export on --format sh' paths 'replay on --json' 'explore a.b --steps 1'; do
    exits 2 sh -c "spoor $command 1<app.xml"
    has err 'cannot write'
done

# signalled SIGNAL CODE COMMAND...: once the newest run has steps.
signalled() {
    local runs code=0
    runs=$(spoor runs --json | jq length)
    set -m # or else a job in the background ignores SIGINT
    spoor "${@:3}" --json >out 2>err &
    set +m
    until spoor runs --json | jq -e "length > $runs and .[0].steps > 2" >/dev/null; do sleep 0.02; done
    kill "-$1" $!
    wait $! || code=$?
    same "$code" "$2"
}
for case in TERM:143 HUP:129 INT:130; do
    [[ $case != HUP:* || $(trap -p HUP) != *"''"* ]] || continue # ignored, as under nohup
    signalled "${case%:*}" "${case#*:}" explore a.b --time 9000d --junit junit.xml
    json '.ending == "interrupted"'
    same "$(spoor runs --json | jq '.[0].steps')" "$(jq .steps out)"
    has junit.xml 'a signal ended'
done
signalled TERM 143 explore a.b
signalled INT 0 explore a.b --junit junit.xml
has junit.xml 'errors="0"'
signalled TERM 143 replay on --times 1000000 --junit junit.xml
has junit.xml 'tests="1" failures="0" errors="1"'

# A signal is obeyed while spoor waits for its input, and an rc file that is a pipe serves every session.
mkfifo pipe
for command in 'explore a.b --rc pipe' 'run a.b pipe' 'import pipe'; do
    read -ra words <<<"$command"
    spoor "${words[@]}" &
    exec 3>pipe
    kill $!
    exits 143 wait $!
    exec 3>&-
done
echo 'block text=On' | exits 4 spoor replay on --rc -

# An app that never shows, or only crashes.
model '<on event="open"><back/></on>'
red 4 explore a.b --steps 20
exits 4 spoor monkey -p a.b 20
model '<on event="open"><crash/></on>'
exits 1 spoor explore a.b --steps 20 --junit junit.xml
has junit.xml 'name="crash:1 '
exits 0 spoor crashes known 1
red 4 explore a.b --steps 20 --fail-on new

# A variable alone never makes a report touch the device.
runs=$(spoor runs --json | jq length)
exits 0 spoor report crash:1 -o ticket --json
json '.replayed | not'
same "$(spoor runs --json | jq length)" "$runs"
exits 0 spoor report crash:1 -o ticket --record --json
json .replayed
