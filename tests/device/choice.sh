# shellcheck shell=bash
# The right device and launcher are used, and each wrong choice is explained.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

cat >"$phone/devices" <<'END'
LOCKED                 unauthorized usb:1-1 transport_id:1
FAKE1                  device usb:1-2 product:a model:Fake_Phone device:c transport_id:2
192.0.2.5:5555         offline transport_id:3
NORULE                 no permissions (user in plugdev group); see [http://example.invalid] usb:1-3
END
steps 0 -- launch
for case in 'LOCKED unauthorized Allow' '192.0.2.5:5555 offline reconnect' 'NORULE permissions udev' 'TYPO attached FAKE1'; do
    read -r serial state cure <<<"$case"
    steps 3 -s "$serial" -- launch
    has err "$state"
    has err "$cure"
done

echo 'FAKE2                  device' >>"$phone/devices"
steps 3 -- launch
has err 'choose with -s'
: >"$phone/requests"
ANDROID_SERIAL=FAKE1 steps 0 -s FAKE2 -- launch 'tap id=next'
same "$(grep '^host:transport' "$phone/requests" | sort -u)" host:transport:FAKE2
export ANDROID_SERIAL=FAKE1

echo "$app/leakcanary.internal.activity.LeakLauncherActivity"$'\n'"$app/.Main" >"$phone/launchers"
for api in 23 34; do
    echo $api >"$phone/api"
    steps 0 -- launch launch
    same "$(received Leak) $(received "launch $app/$app.Main")" '0 2'
done
steps 0 --launcher ".Other\$Inner" -- launch
has "$phone/events" "launch $app/$app.Other\$Inner"

exits 2 spoor explore org.example.app --steps 1
has err "not installed on FAKE1 (but $app is)"

touch "$phone/other-client"
for driver in stock auto; do
    steps 3 --driver $driver -- launch
    has err 'another UiAutomation client'
    same "$(received launch)" 0
    touch "$phone/server-installed"
done

: >"$phone/devices"
unset ANDROID_SERIAL
steps 3 -- launch
has err 'no device is attached'

# With no server running, spoor starts one; with no adb either, it says so.
stop_adb
steps 3 -- launch
has err 'no device is attached'
stop_adb
exits 3 env -u ANDROID_HOME -u ANDROID_SDK_ROOT PATH="$SPOOR_BUILD" spoor explore "$app"
has err 'adb is not installed'
