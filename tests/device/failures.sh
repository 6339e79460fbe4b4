# shellcheck shell=bash
# Every kind of failure is reported once, with its steps, and nothing else is.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

echo 'Crash Segfault Hang Vanish Count' >"$phone/buttons"
crashes() { exits 0 spoor crashes --json; }

# Its own stops, a background process, another app and an earlier run.
bash "$SPOOR_SOURCE/tests/fake-adb/phone.bash" "$phone" "java_crash $app 3000"
# shellcheck disable=SC2016
customise 'after_event() {
    java_crash com.other.app 3001
    emit 500 I am_proc_died "[0,3002,$app:sync,900,19]"
}'
steps 0 --json -- launch 'tap id=count' stop launch 'tap id=count' 'launch fresh' home
json '.crashes == 0'
customise ''

steps 1 -- launch 'tap id=count' 'tap id=vanish'
crashes
json 'length == 1 and .[0].kind == "died" and .[0].count == 1'
exits 0 spoor path show "crash:$(jq '.[0].id' out)"
has out 'anish'

for button in crash segfault hang crash; do
    steps 1 -- launch "tap id=$button"
done
crashes
json 'map([.kind, .count]) | sort == [["anr", 1], ["died", 1], ["java", 2], ["native", 1]]'
json 'map(select(.kind == "native"))[0].exception == "SIGSEGV"'

exits 0 spoor report "crash:$(jq 'map(select(.kind == "anr"))[0].id' out)" -o evidence
grep -rq 'The trace is missing' evidence || fail "the ANR does not say that its trace is missing"

# An app that dies while it starts can leave `am start -W` waiting for ever.
# shellcheck disable=SC2016
customise 'before launch; launch() { old_launch "$@"; echo "Starting: Intent { }"; press Crash; sleep 600; }'
SPOOR_TIMEOUT_SCALE=0.3 steps 1 --library start.db -- launch
same "$(received ^launch)" 1
customise ''

# A stream that stays open but has stopped bringing lines is opened afresh.
# shellcheck disable=SC2016
customise 'before logcat; logcat() {
    if [[ ${*: -1} == 1 ]]; then old_logcat "$@" | sed -u /am_proc_start/q; sleep 600; else old_logcat "$@"; fi
}'
echo Crash >"$phone/buttons"
SPOOR_TIMEOUT_SCALE=0.3 steps 1 --library stalled.db -- launch 'tap id=crash'
customise ''

# Exploring carries on after each.
echo 'Crash Hang Vanish' >"$phone/buttons"
: >"$phone/events"
exits 1 spoor explore "$app" --library explored.db --no-shrink --steps 14 --seed 1 --json
json '.steps == 14 and .crashes == 3'
exits 0 spoor crashes --library explored.db --json
json "map(.count) | add == $(received '^tap (Crash|Hang|Vanish)')"
