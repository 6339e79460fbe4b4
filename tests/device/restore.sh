# shellcheck shell=bash
# However spoor ends, the device's settings and its server end up as they were.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

touch "$phone/server-installed"
mkdir "$phone/settings"
echo 1 >"$phone/settings/accelerometer_rotation"
settings() { grep -r . "$phone/settings" | sort; }
original=$(settings)

assert_restored() {
    same "$(settings)" "$original"
    [[ ! -f $phone/listening-6790 ]] || fail "the server still runs"
}

start_turned() {
    printf '%s\n' launch 'rotate landscape' 'wait 600000' >long.txt
    spoor run "$app" long.txt >out 2>err &
    running=$!
    eventually test -f "$phone/settings/user_rotation"
}

steps 0 --driver server -- launch 'rotate landscape'
has err 'without authentication'
assert_restored

for signal in INT TERM HUP; do
    [[ $signal != HUP || $(trap -p HUP) != *"''"* ]] || continue # ignored, as under nohup
    start_turned
    kill -s "$signal" "$running"
    wait "$running" || true
    assert_restored
done

# An undoing that hangs holds up no other, and is tried again at the next start.
# shellcheck disable=SC2016
customise 'before dumpsys; dumpsys() { [[ $* == "battery reset" ]] && sleep 600; old_dumpsys "$@"; }'
SPOOR_TIMEOUT_SCALE=0.3 steps 0 -- launch 'rotate landscape' 'battery 5'
has err 'could not restore'
assert_restored
customise ''
steps 0 -- launch
has "$phone/commands" 'battery reset'

start_turned
steps 3 -- launch
has err 'another spoor'
kill -s KILL "$running"
wait "$running" || true
[[ $(settings) != "$original" && -f $phone/listening-6790 ]] || fail "nothing was left to restore"
steps 0 --driver stock -- launch
assert_restored

# The phone is known again under another adb serial, with a hardware serial of its own or without.
for serialno in R58M12345 0123456789ABCDEF; do
    echo "$serialno" >"$phone/serialno"
    echo '192.0.2.5:37001 device' >"$phone/devices"
    start_turned
    kill -s KILL "$running"
    wait "$running" || true
    echo '192.0.2.5:41002 device' >"$phone/devices"
    exits 0 spoor doctor
    assert_restored
    same "$(find "$phone/root/data/local/tmp" .local/state/spoor/devices -type f)" ''
done

# A server that someone else has started since is not spoor's to stop.
start_turned
kill -s KILL "$running"
wait "$running" || true
echo theirs >"$phone/session"
steps 3 -- launch
has err 'another UiAutomation client'
same "$(received force-stop)" 0
