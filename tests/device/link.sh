# shellcheck shell=bash
# A run outlasts a pulled cable, a hung or restarted adb, a lost server and bad dumps, and keeps its steps on Ctrl-C.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

echo Count >"$phone/buttons"

# during_run MEND: runs five taps, and calls MEND once the third has reached the phone.
during_run() {
    printf '%s\n' launch 'tap id=count'{,,,,} >taps.txt
    : >"$phone/events"
    spoor run "$app" taps.txt --json >out 2>err &
    local running=$!
    eventually has_received 'tap Count' 3
    "$1"
    wait "$running" || fail "the run failed: $(<err)"
    json '.steps == 5 and .crashes == 0'
    same "$(received 'tap Count')" 5
}
# shellcheck disable=SC2016
on_third_tap() { customise 'after_event() { if [[ $(grep -c tap events) == 3 ]]; then '"$1"'; fi; }'; }

plug_in() {
    eventually grep -q get-state "$phone/requests"
    rm "$phone/offline"
}
on_third_tap 'touch offline; sleep 600'
during_run plug_in

# An intervention outlasts it too, and is not sent again.
# shellcheck disable=SC2016
customise 'before am; am() { old_am "$@"; if [[ $* == *example://* ]]; then event link; touch offline; sleep 600; fi; }'
: >"$phone/requests"
plug_in &
steps 0 -- launch 'link example://home' 'tap id=count'
same "$(received '^link') $(received 'tap Count')" '1 1'

on_third_tap 'sleep 600'
during_run stop_adb

wake_adb() {
    eventually test -f "$phone/hang"
    : >"$phone/requests"
    eventually grep -q get-state "$phone/requests"
    rm "$phone/hang"
}
on_third_tap 'touch hang; sleep 600'
SPOOR_TIMEOUT_SCALE=0.1 during_run wake_adb

# The server is removed, then dies of every screen, then drops every request for one. The stock driver takes over.
# shellcheck disable=SC2016
for failure in 'rm -f server-installed listening-6790' 'rm -f listening-6790' :; do
    touch "$phone/server-installed"
    customise 'before answer; answer() {
        if [[ $1 == */source && $(grep -c tap events) -ge 3 ]]; then '"$failure"'; false; else old_answer "$@"; fi
    }'
    during_run true
    has err 'using the slower stock driver'
    [[ ! -f $phone/listening-6790 ]] || fail "the server still runs"
done
rm "$phone/server-installed"

# Every other dump fails with exit status 0, and the labels look like errors or hold what no terminal should get.
printf 'ERROR Killed' >"$phone/buttons"
printf '\xff\xed\xa0\xbd \e[31m😀\xef\xbf\xbd' >"$phone/field"
# shellcheck disable=SC2016
customise 'before uiautomator; uiautomator() {
    if rm failed 2>/dev/null; then old_uiautomator "$@"; else touch failed; echo "ERROR: could not get idle state."; fi
}'
steps 0 -- launch 'tap text=ERROR' 'tap text=Killed' 'tap id=field'
same "$(received 'tap (ERROR|Killed|field)')" 3
lacks out $'\e'
lacks err $'\e'

rm "$phone/taps"
# shellcheck disable=SC2016
customise 'before uiautomator; uiautomator() { [[ -f interrupting ]] && touch stalled && sleep 600; old_uiautomator "$@"; }
widgets() { [[ -f activity ]] && echo Next Count; }
after_event() { if (($(grep -vc ^launch events) >= 20)); then touch interrupting; fi; }'
: >"$phone/events"
spoor explore "$app" --strategy sets --steps 1000 --seed 1 --json >out 2>err &
eventually test -f "$phone/stalled"
kill -s INT $!
status=0
wait $! || status=$?
((status == 0 || status == 130)) || fail "Ctrl-C ended it with $status"
json '.steps == 20'
run=$(jq .run out)
exits 0 spoor runs --json
json "map(select(.id == $run))[0].steps == 20"
edit_file "$phone/custom.bash" '/^after_event/d'
rm "$phone/interrupting" "$phone/taps"
exits 0 spoor replay "run:$run" --json
json '.matched == 1'
