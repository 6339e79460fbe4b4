#!/bin/bash
# A phone on which spoor was killed is put back, also when it returns under another serial. The self-test then runs on it.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

kill_and_return() {
    spoor explore "$PHONE_PACKAGE" --time 1h --tune no-animation >/dev/null 2>&1 &
    local running=$!
    until grep -q '"tap"' trace.jsonl; do
        kill -0 "$running"
        sleep 0.2
    done
    kill -s KILL "$running"
    wait "$running" || true
    adb disconnect "$ANDROID_SERIAL"
    export ANDROID_SERIAL=localhost:${ANDROID_SERIAL##*:}
    adb connect "$ANDROID_SERIAL"
    adb wait-for-device
    exits 0 spoor doctor
    same "$(adb shell pidof io.appium.uiautomator2.server || true)" ''
    same "$(adb shell ls /data/local/tmp)" ''
    exits 0 spoor doctor --self-test
    cat out
    lacks out localhost
}

with_phone activitydiary --server -- kill_and_return
same "$(tally '.settings_left_changed | length')" 0
